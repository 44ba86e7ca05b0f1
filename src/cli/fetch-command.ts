import type { Argv, CommandModule } from "yargs";
import { formatDuration, whole } from "../figures.js";
import { failureReport } from "../formats/google-2011/fetch/failure-report.js";
import { FETCH_DEFAULTS } from "../formats/google-2011/fetch/fetch-options.js";
import type { FetchSummary } from "../formats/google-2011/fetch/fetch-trace.js";
import { createProgress } from "./progress.js";
import { printable } from "./terminal.js";

interface FetchArguments {
  trace: string;
  dir: string;
  tables: string[];
  parts: string | undefined;
  "base-url": string;
  workers: number;
  retries: number;
  "stall-seconds": number;
  quiet: boolean;
}

export const fetchCommand: CommandModule<object, FetchArguments> = {
  command: "fetch <trace> <dir>",
  describe: "Download a public trace and verify its checksums",
  builder: (yargs: Argv): Argv<FetchArguments> =>
    yargs
      .positional("trace", {
        type: "string",
        choices: ["google-2011"],
        demandOption: true,
        describe: "Which trace",
      })
      .positional("dir", { type: "string", demandOption: true, describe: "The folder to fill or complete" })
      .options({
        tables: {
          type: "string",
          array: true,
          requiresArg: true,
          default: FETCH_DEFAULTS.tables,
          describe: "Separated by commas or spaces",
          defaultDescription: "the four that tracecast reads",
        },
        parts: {
          type: "string",
          requiresArg: true,
          coerce: (parts: string | string[]): string => [parts].flat().join(","),
          describe: "Such as 7, 0-13 or 0-3,10",
          defaultDescription: "all",
        },
        "base-url": {
          type: "string",
          requiresArg: true,
          default: process.env.TRACECAST_BASE_URL ?? FETCH_DEFAULTS.baseUrl,
          coerce: (urls: string | string[]): string => [urls].flat().at(-1)!,
          describe: "The folder that holds SHA256SUM",
          defaultDescription: "TRACECAST_BASE_URL, else Google's bucket",
        },
        workers: {
          type: "number",
          requiresArg: true,
          default: FETCH_DEFAULTS.workers,
          describe: "Files at once",
        },
        retries: {
          type: "number",
          requiresArg: true,
          default: FETCH_DEFAULTS.retries,
          describe: "Further tries of a file that makes no headway",
        },
        "stall-seconds": {
          type: "number",
          requiresArg: true,
          default: FETCH_DEFAULTS.stallS,
          describe: "How long a connection may stay silent",
        },
        quiet: { type: "boolean", default: false, describe: "Print nothing on success" },
      }),
  handler: async ({ dir, tables, parts, baseUrl, workers, retries, stallSeconds, quiet }): Promise<void> => {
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
};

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
