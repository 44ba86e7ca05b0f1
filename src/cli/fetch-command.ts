import { formatDuration, whole } from "../figures.js";
import { failureReport } from "../formats/google-2011/fetch/failure-report.js";
import { FETCH_DEFAULTS } from "../formats/google-2011/fetch/fetch-options.js";
import type { FetchSummary } from "../formats/google-2011/fetch/fetch-trace.js";
import { command, number, QUIET, required, text } from "./command.js";
import { createProgress } from "./progress.js";
import { printable } from "./terminal.js";

export const fetchCommand = command(
  "fetch <trace> <dir>",
  "Download a public trace and verify its checksums",
  (yargs) =>
    yargs
      .positional("trace", required("Which trace", { choices: ["google-2011"] }))
      .positional("dir", required("The folder to fill or complete"))
      .options({
        tables: text("Separated by commas or spaces", {
          array: true,
          default: FETCH_DEFAULTS.tables,
          defaultDescription: "the four that tracecast reads",
        }),
        parts: text("Such as 7, 0-13 or 0-3,10 [default: all]", {
          coerce: (parts: string | string[]): string => [parts].flat().join(","),
        }),
        "base-url": text("The folder that holds SHA256SUM", {
          default: process.env.TRACECAST_BASE_URL ?? FETCH_DEFAULTS.baseUrl,
          coerce: (urls: string | string[]): string => [urls].flat().at(-1)!,
          defaultDescription: "TRACECAST_BASE_URL, else Google's bucket",
        }),
        workers: number("Files at once", { default: FETCH_DEFAULTS.workers }),
        retries: number("Further tries of a file that makes no headway", { default: FETCH_DEFAULTS.retries }),
        "stall-seconds": number("How long a connection may stay silent", { default: FETCH_DEFAULTS.stallS }),
        ...QUIET,
      }),
  async ({ dir, tables, parts, baseUrl, workers, retries, stallSeconds, quiet }) => {
    const startedMs = Date.now();
    const progress = createProgress(process.stderr, quiet);
    // A line on the bar's own reporter would restart its clock, and so spoil the time left.
    const notes = createProgress(process.stderr, quiet);
    const { fetchTrace } = await import("../formats/google-2011/fetch/fetch-trace.js");
    const summary = await fetchTrace(
      dir,
      { ...FETCH_DEFAULTS, tables, parts, baseUrl, workers, retries, stallS: stallSeconds },
      {
        onProgress: progress.update,
        onRetry: (path, reason, waitMs) =>
          notes.line(`${path}: ${printable(reason)}; trying again in ${formatDuration(waitMs)}`),
      },
    ).finally(() => {
      notes.close();
      progress.close();
    });
    if (!quiet) process.stdout.write(`${summaryLine(dir, summary, Date.now() - startedMs)}\n`);
    if (summary.failures.length > 0) throw failureReport(summary);
  },
);

function summaryLine(dir: string, summary: FetchSummary, elapsedMs: number): string {
  const { downloaded, kept, failures, untried, receivedBytes } = summary;
  const counts = [
    `${whole(downloaded)} downloaded`,
    `${whole(kept)} already there`,
    ...(failures.length > 0 ? [`${whole(failures.length)} failed`] : []),
    ...(untried > 0 ? [`${whole(untried)} untried`] : []),
  ];
  const size =
    receivedBytes < 1e9 ? `${(receivedBytes / 1e6).toFixed(1)} MB` : `${(receivedBytes / 1e9).toFixed(1)} GB`;
  return `Files in ${dir}: ${counts.join(", ")} (${size} received in ${formatDuration(elapsedMs)})`;
}
