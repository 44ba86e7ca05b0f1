// Writes a run's metrics in Prometheus' text format, for node_exporter's textfile collector.

import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { readRows, readSql } from "../tables/database.js";
import { withPublished } from "./published.js";

const HEADING = "# Written by tracecast at the end of each run in ";
const IN_UNITS = "in the resource's units";

/** All are gauges. */
const HELP: Record<string, string> = {
  run_success: "1 if the last run succeeded, and otherwise 0.",
  run_exit_code: "The last run's exit code.",
  run_start_timestamp_seconds: "When the last run began.",
  run_duration_seconds: "How long the last run took.",
  last_success_timestamp_seconds: "When the last run that succeeded ended.",
  input_end_timestamp_seconds: "Where the input of the published tables ends.",
  input_age_seconds: "How long before the last run that was.",
  resource_installed: `What is installed, ${IN_UNITS}.`,
  resource_held: `What was held on average over the last 7 days, ${IN_UNITS}.`,
  resource_queued: `What is queued at the input's end, ${IN_UNITS}.`,
  resource_level_day: `What tomorrow's busiest hour should stay under, ${IN_UNITS}.`,
  resource_level_week: `What the next week's busiest hour should stay under, ${IN_UNITS}.`,
  resource_utilisation_ratio: "What was held on average over the last 7 days, over what is installed.",
  resource_full: "1 if the resource counts as full, and otherwise 0.",
  resource_full_timestamp_seconds: "When a resource that is filling is expected to be full.",
  wait_p95_seconds: "What 19 in 20 of the last 7 days' waits stayed under.",
  alerts: "How many alerts of the rule stand.",
  alert_start_timestamp_seconds: "When an alert that stands began.",
  undelivered_alerts: "Beginnings and ends of alerts that the webhook has yet to take.",
};
/** Each has a query under `sql/alerts/metrics/`. */
const TABLES = ["input_size", "outlook", "alerts"];
const LONGEST_LABEL = 200;

export interface RunMetrics {
  out: string;
  name: string;
  exitCode: number;
  startedMs: number;
  undelivered?: number;
  rules: string[];
  time_zone: string;
  /** Without the table of pseudonyms, such a pipeline's tables give no metrics. */
  hidesNames: boolean;
}

interface Sample {
  name: string;
  labels?: Record<string, string>;
  value: number;
}

function tableSamples({ out, rules, time_zone, hidesNames }: RunMetrics): Promise<Sample[]> {
  return withPublished(out, TABLES, { rules, time_zone }, async ({ db, has, mask }) => {
    const samples: Sample[] = [];
    for (const table of TABLES.filter(
      (name) => has(name) && (name === "input_size" || !hidesNames || has("pseudonyms")),
    )) {
      const rows = await readRows<Sample & { labels: string }>(
        db,
        readSql(db, `alerts/metrics/${table}.sql`),
      );
      samples.push(...rows.map((row) => ({ ...row, labels: mask.row(JSON.parse(row.labels)) })));
    }
    return samples;
  });
}

const quoted = (value: string): string =>
  `"${[...value]
    .slice(0, LONGEST_LABEL)
    .join("")
    .replace(/[\\"]/g, "\\$&")
    .replace(/\p{Cc}/gu, (mark) => (mark === "\n" ? "\\n" : " "))}"`;

function textOf({ name: pipeline, out }: RunMetrics, samples: Sample[]): string {
  const families = Object.entries(HELP).flatMap(([name, help]) => {
    // One series twice would make the collector refuse the file, and labels that are cut or hidden may be equal.
    const lines = new Map(
      samples
        .filter((sample) => sample.name === name)
        .map(({ labels, value }) => [
          Object.entries({ pipeline, ...labels })
            .map(([label, text]) => `${label}=${quoted(text)}`)
            .join(","),
          value,
        ]),
    );
    if (lines.size === 0) return [];
    const metric = `tracecast_${name}`;
    return [
      `# HELP ${metric} ${help}`,
      `# TYPE ${metric} gauge`,
      ...[...lines].map(([labels, value]) => `${metric}{${labels}} ${value}`),
    ];
  });
  return `${HEADING}${JSON.stringify(out)}\n${families.join("\n")}\n`;
}

function requireOwn(path: string, earlier: string, out: string): void {
  if (!path.endsWith(".prom"))
    throw new Error("it is no folder, and the collector reads only files that end in .prom");
  // A power cut may have left ours empty.
  if (!/[^\0]/.test(earlier)) return;
  if (!earlier.startsWith(HEADING)) throw new Error("tracecast did not write the file that is there");
  // A trial in another folder must not speak for the nightly one. A copy of a folder has its own file.
  const owner: string = JSON.parse(earlier.slice(HEADING.length, earlier.indexOf("\n")));
  if (
    dirname(path) !== out &&
    existsSync(owner) &&
    (!existsSync(out) || realpathSync(owner) !== realpathSync(out))
  )
    throw new Error(`the file that is there is of the runs in ${owner}`);
}

/** Replaces the file whole. It throws if that is someone else's, or cannot be written. */
export async function writeMetrics(path: string, run: RunMetrics): Promise<void> {
  const earlier = existsSync(path) ? readFileSync(path, "utf8") : "";
  requireOwn(path, earlier, run.out);
  const now = Date.now();
  const lastSuccess = /^tracecast_last_success_timestamp_seconds.* (\S+)$/m.exec(earlier)?.[1];
  const own = {
    run_success: Number(run.exitCode === 0),
    run_exit_code: run.exitCode,
    run_start_timestamp_seconds: run.startedMs / 1000,
    run_duration_seconds: (now - run.startedMs) / 1000,
    last_success_timestamp_seconds: run.exitCode === 0 ? now / 1000 : lastSuccess && Number(lastSuccess),
    undelivered_alerts: run.undelivered,
  };
  const samples = Object.entries(own).flatMap(([name, value]) =>
    typeof value === "number" ? { name, value } : [],
  );
  // That a run failed has to be told, even if it is the tables that are broken.
  const published = await tableSamples(run).catch((error: unknown) => {
    if (run.exitCode === 0) throw error;
    return [];
  });
  const aside = `${path}.${process.pid}.new`;
  try {
    writeFileSync(aside, textOf(run, [...samples, ...published]));
    renameSync(aside, path);
  } finally {
    rmSync(aside, { force: true });
  }
}
