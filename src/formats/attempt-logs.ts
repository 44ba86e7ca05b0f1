// What the formats share that have a row for each attempt of a task, where Google's has one for each event.

import type { JobInput } from "../demand/label-stages.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { type Query, queriesIn } from "../tables/query.js";

const sql = queriesIn("formats/attempt-logs");
const CLOCK = queriesIn("formats/reading").macros("clock");

/** From one file's `parsed_rows` to its datasets. */
export const FILE_QUERIES = [
  CLOCK,
  sql.macros("file_times"),
  sql.warning("set_aside"),
  sql.view("valid_rows"),
  sql.temporary("passes"),
  ...["listed_attempts", "file_jobs", "file_totals"].map((name) => sql.table(name)),
];
export const GAP_DEFAULTS = { max_gap_h: 20 };

interface Log {
  /** What to do about an input without peers, and one without usage. */
  peers_advice: string;
  usage_advice: string;
  /** A scheduler numbers its jobs in turn. */
  countsIds?: boolean;
}

/** The stages that read raw files, then the tables that describe the input itself. */
export function attemptLogStages(ingests: Stage[], { countsIds, ...advice }: Log): Stage[] {
  const files = ingests.map(({ name }) => name);
  return [
    ...ingests,
    sqlStage({
      queries: [sql.table("source_files")],
      needs: files,
      key: ["source_table", "file"],
      checks: [sql.refusal("checks/span"), sql.refusal("checks/memory_units"), sql.notice("checks/files")],
      variables: advice,
    }),
    sqlStage({
      name: "coverage",
      queries: [
        sql.table(countsIds ? "id_holes" : "no_id_holes", "id_holes"),
        sql.table("unclear_hours"),
        sql.table("coverage"),
      ],
      needs: ["source_files", ...files],
      key: ["starts_at"],
      checks: [sql.notice("checks/holes"), sql.notice("checks/unclear_hours")],
    }),
  ];
}

/** Makes one row of those that several files list for an attempt. It reads `distinct_attempts`. */
export const merging = (name = "merged_attempts"): Query[] => [
  sql.macros("batch_hours"),
  sql.refusal("checks/other_zone"),
  sql.temporary("merged_attempts", name),
];
export const DISTINCT_ATTEMPTS = sql.temporary("distinct_attempts");

interface Merging {
  /** These make `merged_attempts` of `batch_attempts`, which is what the files list. */
  merged?: Query[];
  /** Makes `job_facts`, if not the usual one. */
  facts?: Query;
  /** Each file lists every attempt that was alive in its window, however long before that it was submitted. */
  isDump?: boolean;
  /** How long after a job has ended its id may come to mean another, if ever. */
  reuseH?: number;
}

/** `files` are the stages that list attempts. */
export function attemptLogJobs(
  files: string[],
  {
    merged = [DISTINCT_ATTEMPTS, ...merging()],
    facts = sql.view("job_facts"),
    isDump = false,
    reuseH,
  }: Merging = {},
): JobInput {
  return {
    files,
    facts: { queries: [facts], variables: { is_dump: isDump } },
    attempts: {
      queries: [
        CLOCK,
        sql.macros("agree"),
        sql.view("batch_attempts"),
        ...merged,
        sql.view(reuseH ? "job_attempts" : "unsplit_jobs", "job_attempts"),
        sql.temporary("numbered_attempts"),
        ...["corrections", "job_records"].map((name) => sql.table(name)),
      ],
      needs: files,
      variables: { reuse_h: reuseH ?? null },
      checks: [
        sql.refusal("checks/shared_job_ids"),
        sql.notice("checks/lost"),
        sql.notice("checks/reused_ids"),
      ],
    },
    usage: { queries: [sql.view("task_usage")], needs: ["attempts"] },
    awaitedUsage: sql.view("awaited_usage"),
    records: { queries: [], needs: ["attempts"] },
    corrections: "attempts",
    use: { queries: [sql.view("sampled_use")], needs: [] },
    sizes: { queries: [sql.view("stated_sizes")], needs: files },
  };
}
