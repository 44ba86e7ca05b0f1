import type { CommandModule } from "yargs";
import { loadPipeline, originOf } from "../pipeline/load-pipeline.js";
import { stagesOf } from "../pipeline/stages.js";
import { type RunRequest, stageStatuses } from "../runner/status.js";
import { formatReasons, formatTable } from "./format.js";
import { type PipelineArguments, pipelineOptions } from "./pipeline-options.js";

export async function printStatus(request: RunRequest): Promise<void> {
  const rows = (await stageStatuses(request)).map(({ name, reasons }) => [
    name,
    reasons.length === 0 ? "up to date" : `stale: ${formatReasons(reasons)}`,
  ]);
  console.log(formatTable(["stage", "status"], rows).join("\n"));
}

export const statusCommand: CommandModule<object, PipelineArguments> = {
  command: "status <pipeline>",
  describe: "Say which stages would run, and why",
  builder: pipelineOptions,
  async handler(args) {
    const pipeline = loadPipeline(args.pipeline, args);
    await printStatus({
      stages: stagesOf(pipeline),
      out: pipeline.out,
      origin: originOf(pipeline),
      select: [],
      force: false,
    });
  },
};
