import { formatDuration, printable } from "../figures.js";
import { type RunOptions, runPipeline } from "../pipeline/run-pipeline.js";
import { summariseRun } from "../pipeline/summary.js";
import type { StageResult } from "../runner/unit.js";
import { createProgress } from "./progress.js";
import { abortOnSignals } from "./signals.js";
import { findings, placeLines } from "./summary-lines.js";
import { formatReasons, warn } from "./terminal.js";

export interface Verbosity {
  quiet?: boolean;
  /** Also a line for each stage, and the models' figures. */
  verbose?: boolean;
}

/** Runs a pipeline, and ends with what it found, what is wrong with the data, and where the results are. */
export async function runAndReport(file: string, options: RunOptions & Verbosity): Promise<void> {
  const { quiet = false, verbose = false } = options;
  const progress = createProgress(process.stderr, quiet);
  const notes = new Set<string>();
  let width = 0;

  const onWarning = (warning: string): void =>
    quiet ? warn(warning) : void notes.add(`Warning: ${warning}`);

  function onStage({ name, reasons, elapsedMs, notices, warnings, retries, borrowed }: StageResult): void {
    const outcome =
      reasons.length === 0
        ? borrowed > 0
          ? "borrowed"
          : "up to date"
        : `ran in ${formatDuration(elapsedMs)}: ${formatReasons(reasons)}`;
    if (verbose) progress.line(printable(`${name.padEnd(width)}  ${outcome}`));
    if (retries > 0)
      notes.add(`Note: Units that the cluster lost, and that ran again: ${retries} of ${name}.`);
    for (const notice of notices) notes.add(`Note: ${notice}`);
    warnings.forEach(onWarning);
  }

  function printNotes(): void {
    if (!quiet && notes.size > 0) console.error(`${[...notes].map(printable).join("\n")}\n`);
  }

  const { pipeline, record } = await runPipeline(file, {
    ...options,
    // The tfjs engine trains on the main thread, which would keep a handler waiting. Without one a signal just kills.
    abortWith: ({ forecast, executor }) =>
      forecast.engine === "tfjs" && executor === "local" ? undefined : abortOnSignals(),
    print: (text) => console.log(quiet ? text : `${text}\n`),
    observer: {
      onStart(stages) {
        width = Math.max(...stages.map((name) => name.length));
      },
      onProgress: progress.update,
      onStage,
      onWait: (message) => progress.line(printable(message)),
      onWarning,
    },
  })
    .finally(progress.close)
    .catch((error: unknown) => {
      printNotes();
      throw error;
    });

  if (quiet) return;
  const summary = await summariseRun(
    pipeline,
    record.stages.map(({ name }) => name),
  );
  for (const lines of summary ? findings(pipeline, summary, verbose) : [])
    if (lines.length > 0) console.log(`${lines.join("\n")}\n`);
  printNotes();
  const ran = record.stages.filter(({ status }) => status === "ran").length;
  console.error(
    ran === 0
      ? "Every stage was up to date."
      : `Stages that ran: ${ran} of ${record.stages.length}, in ${formatDuration(1000 * record.elapsed_s)}.`,
  );
  const borrowed = record.stages.filter(
    ({ status, units_borrowed }) => status !== "ran" && units_borrowed > 0,
  );
  if (borrowed.length > 0)
    console.error(printable(`Stages borrowed from ${options.from}: ${borrowed.length}.`));
  if (summary) console.log(placeLines(pipeline, summary, verbose).join("\n"));
}
