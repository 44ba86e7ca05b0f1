import type { CommandModule } from "yargs";
import { type PipelineArguments, pipelineOptions } from "./pipeline-options.js";
import { runAndReport } from "./run-and-report.js";
import { printStatus } from "./status-command.js";

interface RunArguments extends PipelineArguments {
  select?: string[];
  force: boolean;
  executor?: string;
  "dry-run": boolean;
  quiet: boolean;
}

export const runCommand: CommandModule<object, RunArguments> = {
  command: "run <pipeline>",
  describe: "Run the stages that are stale, and publish their tables",
  builder: (yargs) =>
    pipelineOptions(yargs)
      .options({
        select: {
          type: "string",
          array: true,
          nargs: 1,
          describe: "Only this stage: x alone, x+ with what follows it, +x with what it needs",
        },
        executor: { choices: ["local", "slurm"], describe: "Where units run [default: local]" },
        force: {
          type: "boolean",
          default: false,
          describe:
            "Run stages even if they are up to date, or on another format or source than the folder's",
        },
        "dry-run": {
          type: "boolean",
          default: false,
          describe: "Say what would run and why, and write nothing",
        },
        quiet: { type: "boolean", default: false, describe: "Print nothing unless the run fails" },
      })
      .example("$0 run google-2011 --source /data/trace", "")
      .example("$0 run nightly.yaml --select task_labels+ --set labels.multiplier=2", "")
      .example("$0 run nightly.yaml --executor slurm --set slurm.partition=batch", ""),

  async handler(args) {
    const { executor, ...others } = args;
    const options = { ...others, set: [...(args.set ?? []), ...(executor ? [`executor=${executor}`] : [])] };
    await (args.dryRun ? printStatus(options) : runAndReport(args.pipeline, options, args.quiet));
  },
};
