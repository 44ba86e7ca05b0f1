// What the store needs to know of a stage's raw files.

import { type Query, queriesIn } from "../../tables/query.js";

export interface RowKind {
  /** For one file's `Span`. Without it the stage retains nothing. */
  span?: Query;
  /** How to make what remains of a file that later ones replace in part. Without it they replace it whole. */
  remainder?: { dataset: string; queries: Query[] };
  /** How to tell this source's rows from another's. */
  sample?: { observations: Query; compare: Query; tolerance?: number };
  /** Its datasets add up only if all files were read with one `machines.bucket_s`. */
  hasBuckets?: boolean;
}

export const sql = queriesIn("formats/store");
const formats = queriesIn("formats");
const span = (name: string): Query => sql.read(`spans/${name}`);
const sample = (rows: string, tolerance?: number): RowKind["sample"] => ({
  observations: sql.view(`observations/${rows}`),
  compare: sql.read(tolerance ? "compare_values" : "compare_requests"),
  tolerance,
});
const remainder = (
  folder: string,
  dataset: string,
  others: Query[],
  ...macros: Query[]
): RowKind["remainder"] => ({
  dataset,
  queries: [
    ...macros,
    ...["later_rows", `${folder}/later_times`, "later_spans"].map((name) => sql.view(name)),
    sql.table(`${folder}/${dataset}`),
    ...others,
    sql.table("file_rejects"),
  ],
});
/** Two exports of a machine's usage seldom sample it at the same moments. */
const USAGE = { span: span("machines"), sample: sample("usage", 0.05), hasBuckets: true };

export const ROW_KINDS = {
  attempts: {
    span: span("attempts"),
    remainder: remainder("attempts", "listed_attempts", [
      formats.table("attempt-logs/file_jobs"),
      formats.view("attempt-logs/file_totals", "remaining_totals"),
      sql.table("attempts/file_totals"),
    ]),
    sample: sample("attempts"),
  },
  instances: {
    span: span("jobs"),
    remainder: remainder("instances", "instances", [
      sql.view("instances/parsed_rows"),
      ...["file_jobs", "file_totals"].map((name) => formats.table(`alibaba-2018/batch_instance/${name}`)),
    ]),
  },
  usage: {
    ...USAGE,
    remainder: remainder(
      "usage",
      "machine_parts",
      [formats.table("usage/file_machines")],
      sql.macros("usage/macros"),
    ),
  },
  // The one file holds all of each series.
  series: { sample: sample("series", 0.001) },
  // Parts, whose numbers fix their spans.
  task_events: { span: span("jobs"), sample: sample("events") },
  job_events: { span: span("jobs") },
  task_usage: USAGE,
  machine_events: { span: span("none") },
} satisfies Record<string, RowKind>;
