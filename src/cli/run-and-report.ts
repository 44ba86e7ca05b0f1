import { formatDuration } from "../figures.js";
import { type RunOptions, runPipeline } from "../pipeline/run-pipeline.js";
import { summariseRun } from "../pipeline/summary.js";
import type { StageResult } from "../runner/unit.js";
import { createProgress } from "./progress.js";
import { abortOnSignals } from "./signals.js";
import { summaryLines } from "./summary-lines.js";
import { formatReasons, printable, warn } from "./terminal.js";

/** Runs a pipeline with a line for each stage on stderr, and ends with the summary on stdout. */
export async function runAndReport(file: string, options: RunOptions, quiet: boolean): Promise<void> {
  const progress = createProgress(process.stderr, quiet);
  let width = 0;

  const onWarning = (warning: string): void => warn(warning, quiet ? undefined : " ");

  function onStage({ name, reasons, elapsedMs, notices, warnings, retries }: StageResult): void {
    const outcome =
      reasons.length === 0 ? "up to date" : `ran in ${formatDuration(elapsedMs)}: ${formatReasons(reasons)}`;
    progress.line(printable(`${name.padEnd(width)}  ${outcome}`));
    if (retries > 0) progress.line(`  Note: Units that the cluster lost, and that ran again: ${retries}.`);
    for (const notice of notices) progress.line(printable(`  Note: ${notice}`));
    warnings.forEach(onWarning);
  }

  const { pipeline, record } = await runPipeline(file, {
    ...options,
    // The tfjs engine trains on the main thread, which would keep a handler waiting. Without one a signal just kills.
    abortWith: ({ forecast, executor }) =>
      forecast.engine === "tfjs" && executor === "local" ? undefined : abortOnSignals(),
    observer: {
      onStart(stages) {
        width = Math.max(...stages.map((name) => name.length));
      },
      onProgress: progress.update,
      onStage,
      onWarning,
    },
  }).finally(progress.close);

  if (quiet) return;
  const summary = await summariseRun(
    pipeline,
    record.stages.map(({ name }) => name),
  );
  if (summary) console.log(summaryLines(pipeline, summary).join("\n"));
}
