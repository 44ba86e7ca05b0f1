import type { Stage } from "../runner/stage.js";
import { BATCH_MACROS, type Batching, batchedStage } from "../stages/batched-stage.js";
import { type SqlStage, sqlStage } from "../stages/sql-stage.js";
import { type Query, queriesIn } from "../tables/query.js";

type Step = Pick<SqlStage, "queries" | "needs" | "checks" | "variables">;

/** How a kind of log gives the datasets that labels are made of. */
export interface JobInput {
  /** The stages with a unit for each raw file. Each writes `file_jobs`. */
  files: string[];
  /** Makes `job_facts`: what each job's labels need to know of the input as a whole. */
  facts: Pick<SqlStage, "queries" | "variables">;
  /** For a batch of jobs, these make `numbered_attempts`, `task_usage` and `job_records`. */
  attempts: Step;
  usage: Step;
  records: Step;
  /** Makes `awaited_usage`: the tasks whose usage has yet to arrive. */
  awaitedUsage: Query;
  /** The stage that writes `corrections`. */
  corrections: string;
  /** These make `sampled_use`, over `load_buckets`, and `stated_sizes`: what the input says of the cluster as a whole. */
  use: Step;
  sizes: Step;
}

const sql = queriesIn("demand");
const BATCH_JOBS = sql.temporary("labels/batch_jobs");

/** From the files' datasets to labelled tasks, and the profiles of jobs and users. */
export function labelStages(input: JobInput): Stage[] {
  const byJob: Batching = { stage: "job_batches", plan: "job_plan", files: input.files };
  return [
    sqlStage({
      name: byJob.stage,
      queries: [
        BATCH_MACROS,
        ...input.facts.queries,
        sql.table("labels/job_batches"),
        sql.table("labels/job_plan"),
      ],
      needs: [...input.files, "source_files", "coverage"],
      variables: input.facts.variables,
      isInternal: true,
      key: ["job_id"],
    }),
    batchedStage(byJob, {
      ...input.attempts,
      name: "attempts",
      queries: [
        BATCH_JOBS,
        ...input.attempts.queries,
        sql.table("labels/attempts"),
        sql.table("load/batch_totals"),
      ],
    }),
    batchedStage(byJob, {
      queries: [BATCH_JOBS, ...input.usage.queries, sql.table("labels/usage_by_task")],
      needs: input.usage.needs,
    }),
    batchedStage(byJob, {
      queries: [BATCH_JOBS, input.awaitedUsage, sql.table("labels/tasks")],
      needs: ["attempts", "usage_by_task"],
      isInternal: true,
    }),
    // All these queries in one stage, so that `--select task_labels` takes up any change to `labels`.
    batchedStage(byJob, {
      queries: [
        BATCH_JOBS,
        ...input.records.queries,
        sql.table("labels/job_lives"),
        sql.view("labels/compared_tasks"),
        sql.table("labels/job_thresholds"),
        sql.table("labels/task_labels"),
      ],
      needs: ["tasks", ...input.records.needs],
      key: ["job_id", "task_index"],
      checks: [sql.audit("checks/no_negative_duration")],
    }),
    batchedStage(byJob, {
      queries: [sql.table("requests/job_requests")],
      needs: ["attempts", "task_labels"],
      isInternal: true,
    }),
    batchedStage(byJob, {
      queries: [sql.table("labels/jobs")],
      needs: ["task_labels", "job_requests"],
      key: ["job_id"],
    }),
    sqlStage({ queries: [sql.table("labels/users")], needs: ["jobs"], key: ["owner"] }),
  ];
}
