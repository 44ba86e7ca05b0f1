import type { CommandModule } from "yargs";
import { loadPipeline } from "../pipeline/load-pipeline.js";
import { requestOf, type Selection } from "../pipeline/run-pipeline.js";
import { stagesOf } from "../pipeline/stages.js";
import { stageStatuses } from "../runner/status.js";
import { type PipelineArguments, pipelineOptions } from "./pipeline-options.js";
import { formatReasons, formatTable } from "./terminal.js";

export async function printStatus(args: PipelineArguments & Selection): Promise<void> {
  const pipeline = loadPipeline(args.pipeline, args);
  const request = requestOf(pipeline, stagesOf(pipeline), args);
  const rows = (await stageStatuses(request)).map(({ name, reasons }) => [
    name,
    reasons.length === 0 ? "up to date" : `stale: ${formatReasons(reasons)}`,
  ]);
  console.log(formatTable(["stage", "status"], rows).join("\n"));
}

export const statusCommand: CommandModule<object, PipelineArguments> = {
  command: "status <pipeline>",
  describe: "Say which stages would run, and why",
  builder: (yargs) => pipelineOptions(yargs).example("$0 status nightly.yaml --set labels.multiplier=2", ""),
  handler: printStatus,
};
