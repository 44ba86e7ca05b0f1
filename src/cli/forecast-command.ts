import type { CommandModule } from "yargs";
import { onePath, type PipelineArguments, pipelineOptions } from "./pipeline-options.js";
import { runAndReport } from "./run-and-report.js";

export const forecastCommand: CommandModule<object, PipelineArguments & { models: string; quiet: boolean }> =
  {
    command: "forecast <pipeline>",
    describe: "Apply saved models to newer data, without training",
    builder: (yargs) =>
      pipelineOptions(yargs)
        .options({
          models: {
            type: "string",
            demandOption: true,
            coerce: onePath("--models"),
            describe: "The output folder of the run that trained them",
          },
          quiet: { type: "boolean", default: false, describe: "Print nothing unless the run fails" },
        })
        .example("$0 forecast series --source today.csv --models out --out today", ""),

    handler: (args) => runAndReport(args.pipeline, args, args.quiet),
  };
