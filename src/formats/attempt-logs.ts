// What the formats share that have a row for each attempt of a task, where Google's has one for each event.

import type { JobInput } from "../demand/label-stages.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { type Query, queriesIn } from "../tables/query.js";

const sql = queriesIn("formats/attempt-logs");

/** From one file's `parsed_rows` to its datasets. */
export const FILE_QUERIES = ["listed_attempts", "file_jobs", "file_totals"].map((name) => sql.table(name));
export const GAP_DEFAULTS = { max_gap_h: 20 };

/** What to do about an input without peers, and one without usage. */
type Advice = { peers_advice: string; usage_advice: string };

/** The stages that read raw files, then the tables that describe the input itself. */
export function attemptLogStages(ingests: Stage[], advice: Advice): Stage[] {
  return [
    ...ingests,
    sqlStage({
      queries: [sql.table("source_files")],
      needs: ingests.map(({ name }) => name),
      key: ["source_table", "file"],
      checks: [sql.refusal("checks/span"), sql.notice("checks/files")],
      variables: advice,
    }),
    sqlStage({
      queries: [sql.table("coverage")],
      needs: ["source_files"],
      key: ["starts_at"],
      checks: [sql.notice("checks/holes")],
    }),
  ];
}

interface Merging {
  /** Makes `merged_attempts` of what the files list. The usual one merges those that overlap. */
  merged?: Query;
  /** Each file lists every attempt that was alive in its window, however long before that it was submitted. */
  isDump?: boolean;
}

/** `files` are the stages that list attempts. */
export function attemptLogJobs(
  files: string[],
  { merged = sql.view("merged_attempts"), isDump = false }: Merging = {},
): JobInput {
  return {
    files,
    facts: { queries: [sql.view("job_facts")], variables: { is_dump: isDump } },
    attempts: {
      queries: [
        sql.view("batch_attempts"),
        merged,
        sql.temporary("numbered_attempts"),
        ...["corrections", "job_records"].map((name) => sql.table(name)),
      ],
      needs: files,
      checks: [sql.refusal("checks/shared_job_ids"), sql.notice("checks/lost")],
    },
    usage: { queries: [sql.view("task_usage")], needs: ["attempts"] },
    awaitedUsage: sql.view("awaited_usage"),
    records: { queries: [], needs: ["attempts"] },
    corrections: "attempts",
    use: { queries: [sql.view("sampled_use")], needs: [] },
    sizes: { queries: [sql.view("stated_sizes")], needs: files },
  };
}
