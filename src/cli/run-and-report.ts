import type { Pipeline } from "../pipeline/load-pipeline.js";
import { readSummary } from "../pipeline/summary.js";
import { localExecutor } from "../runner/executor.js";
import { runStages } from "../runner/run.js";
import type { RunRequest } from "../runner/status.js";
import { formatDuration, formatReasons, printable } from "./format.js";
import { createProgress } from "./progress.js";
import { summaryLines } from "./summary-lines.js";

/** Runs stages with a line for each on stderr, and ends with the summary on stdout. */
export async function runAndReport(pipeline: Pipeline, request: RunRequest, quiet: boolean): Promise<void> {
  const progress = createProgress(process.stderr, quiet);
  const width = Math.max(...request.stages.map((stage) => stage.name.length));
  const covered = new Set<string>();
  await runStages(request, localExecutor(pipeline.settings.workers), {
    onProgress: progress.update,
    onStage({ name, reasons, elapsedMs, notices }) {
      covered.add(name);
      const outcome =
        reasons.length === 0
          ? "up to date"
          : `ran in ${formatDuration(elapsedMs)}: ${formatReasons(reasons)}`;
      progress.line(printable(`${name.padEnd(width)}  ${outcome}`));
      for (const notice of notices) progress.line(printable(`  Note: ${notice}`));
    },
  }).finally(progress.close);

  if (quiet || !request.stages.some((stage) => stage.isTable && covered.has(stage.name))) return;
  console.log(summaryLines(pipeline, await readSummary(pipeline, covered)).join("\n"));
}
