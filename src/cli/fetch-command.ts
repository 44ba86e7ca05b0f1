import { formatDuration, printable, whole } from "../figures.js";
import { failureReport } from "../formats/google-2011/fetch/failure-report.js";
import { FETCH_DEFAULTS } from "../formats/google-2011/fetch/fetch-options.js";
import type { FetchSummary } from "../formats/google-2011/fetch/fetch-trace.js";
import { PRESETS } from "../formats/machine-table/fetch/presets.js";
import { command, number, QUIET, repeated, required, text } from "./command.js";
import { createProgress } from "./progress.js";

const DIR = required("The folder to fill or complete");
const PATIENCE = {
  retries: number("Further tries of a file that makes no headway", { default: FETCH_DEFAULTS.retries }),
  ...QUIET,
};

const googleCommand = command(
  "google-2011 <dir>",
  "Download Google's public trace and verify its checksums",
  (yargs) =>
    yargs.positional("dir", DIR).options({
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
      "stall-seconds": number("How long a connection may stay silent", { default: FETCH_DEFAULTS.stallS }),
      ...PATIENCE,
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

const prometheusCommand = command(
  "prometheus <url> <dir>",
  "Save machines' usage from Prometheus, going on from the folder's last file",
  (yargs) =>
    yargs
      .positional("url", required("Prometheus' address. A token comes from TRACECAST_PROMETHEUS_TOKEN"))
      .positional("dir", DIR)
      .options({
        preset: {
          choices: Object.keys(PRESETS) as (keyof typeof PRESETS)[],
          describe: "Queries for node_exporter, containers or GPUs [default: node, without --query]",
        },
        query: repeated("A metric's query, as cpu=..., memory=... or disk=..."),
        from: text(
          "A date in UTC, or a time with its zone [default: the last file's end, else 28 days back]",
        ),
        until: text("The same [default: now]"),
        "step-seconds": number("Between two values", { default: 300 }),
        "page-steps": number("How many steps one request asks for", { default: 288 }),
        "stall-seconds": number("How long a reply may take", { default: 150 }),
        ...PATIENCE,
      })
      .example("$0 fetch prometheus https://prometheus.example.org usage --preset node", ""),
  async ({ url, dir, query: queries = [], stepSeconds: stepS, stallSeconds: stallS, quiet, ...options }) => {
    const [progress, notes] = [createProgress(process.stderr, quiet), createProgress(process.stderr, quiet)];
    const { fetchPrometheus } = await import("../formats/machine-table/fetch/fetch-prometheus.js");
    const { files, ends } = await fetchPrometheus(url, dir, {
      ...options,
      queries,
      stepS,
      stallS,
      backoffMs: FETCH_DEFAULTS.backoffMs,
      onProgress: progress.update,
      onRetry: (reason, waitMs) =>
        notes.line(`${printable(reason)}; trying again in ${formatDuration(waitMs)}`),
    }).finally(() => {
      notes.close();
      progress.close();
    });
    const reach = Object.entries(ends).map(
      ([metric, end]) => `${metric} up to ${end.toISOString().slice(0, 16)}Z`,
    );
    if (!quiet) console.log(printable(`New files in ${dir}: ${whole(files)}. It has ${reach.join(", ")}.`));
  },
);

export const fetchCommand = command(
  "fetch",
  "Download Google's trace, or machines' usage from Prometheus",
  (yargs) =>
    yargs
      .usage(
        [
          "$0 fetch google-2011 DIR [--tables NAMES] [--parts RANGE] [--base-url URL] [--workers N]",
          "$0 fetch prometheus URL DIR [--preset NAME] [--query METRIC=QUERY]... [--from TIME] [--until TIME]",
          "Both take [--retries N] [--stall-seconds N], and have a --help of their own.",
        ].join("\n"),
      )
      .options(QUIET)
      .command(googleCommand)
      .command(prometheusCommand)
      .demandCommand(1, "Name what to fetch: google-2011 or prometheus"),
  async () => {},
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
