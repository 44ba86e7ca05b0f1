// The commands that run a pipeline, or say what a run would do.

import { packagePath } from "../package-root.js";
import { requestFor, type Selection } from "../pipeline/run-pipeline.js";
import { outputsOf } from "../runner/stage.js";
import { stageStatuses } from "../runner/status.js";
import {
  command,
  flag,
  OUT,
  onePath,
  type PipelineArguments,
  pipelineOptions,
  QUIET,
  repeated,
  required,
  TEXT_OR_JSON,
  text,
} from "./command.js";
import { runAndReport } from "./run-and-report.js";
import { formatReasons, formatTable } from "./terminal.js";

async function printStatus(args: PipelineArguments & Selection & { format?: string }): Promise<void> {
  const request = await requestFor(args.pipeline, args);
  const statuses = await stageStatuses(request);
  if (args.format === "json") {
    const stages = statuses.map(({ name, reasons, isBorrowed = false }) => {
      const stage = request.stages.find((each) => each.name === name)!;
      const tables = outputsOf(stage).map((query) => query.name);
      return { name, stale: reasons.length > 0, reasons, borrowed: isBorrowed, needs: stage.needs, tables };
    });
    return console.log(JSON.stringify(stages, null, 2));
  }
  const rows = statuses.map(({ name, reasons, isBorrowed }) => [
    name,
    reasons.length > 0
      ? `stale: ${formatReasons(reasons)}`
      : `up to date${isBorrowed ? ", once borrowed" : ""}`,
  ]);
  console.log(formatTable(["stage", "status"], rows).join("\n"));
}

const FROM = {
  from: text("Borrow the finished work and the store of this output folder, and change nothing there", {
    coerce: onePath("--from"),
  }),
};
const VERBOSE = { verbose: flag("Also say why each stage ran, and how each model did") };

export const demoCommand = command(
  "demo",
  "Run the main job on the bundled synthetic trace",
  (yargs) =>
    yargs.options({ ...OUT, ...VERBOSE }).example("$0 demo --out demo", "Then open demo/report.html"),
  ({ out, verbose }) => runAndReport(packagePath("pipelines", "sample.yaml"), { out, verbose }),
);

export const runCommand = command(
  "run <pipeline>",
  "Run the stages that are stale, and publish their tables",
  (yargs) =>
    pipelineOptions(yargs)
      .options({
        select: repeated("Only this stage: x alone, x+ with what follows it, +x with what it needs"),
        ...FROM,
        executor: { choices: ["local", "slurm"], describe: "Where units run [default: local]" },
        force: flag(
          "Run stages even if they are up to date, or on another format or source than the folder's",
        ),
        "dry-run": flag("Say what would run and why, and write nothing"),
        ...QUIET,
        ...VERBOSE,
      })
      .example("$0 run google-2011 --source /data/trace", "")
      .example("$0 run nightly.yaml --from out --out exp --set labels.multiplier=2", "Try a setting")
      .example("$0 run nightly.yaml --executor slurm --set slurm.partition=batch", ""),
  ({ executor, set = [], ...args }) => {
    const options = { ...args, set: [...set, ...(executor ? [`executor=${executor}`] : [])] };
    return args.dryRun ? printStatus(options) : runAndReport(args.pipeline, options);
  },
);

export const statusCommand = command(
  "status <pipeline>",
  "Say which stages would run, and why",
  (yargs) =>
    pipelineOptions(yargs)
      .options({ ...FROM, ...TEXT_OR_JSON })
      .example("$0 status nightly.yaml --set labels.multiplier=2", ""),
  (args) => printStatus(args),
);

export const forecastCommand = command(
  "forecast <pipeline>",
  "Apply saved models to newer data, without training",
  (yargs) =>
    pipelineOptions(yargs)
      .option(
        "models",
        required("The output folder of the run that trained them", { coerce: onePath("--models") }),
      )
      .options({ ...QUIET, ...VERBOSE })
      .example("$0 forecast series --source today.csv --models out --out today", ""),
  (args) => runAndReport(args.pipeline, args),
);
