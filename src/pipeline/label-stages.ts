import type { Stage } from "../runner/stage.js";
import { type Batching, batchedStage } from "./batched-stage.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

const [EVENTS, USAGE, JOB_EVENTS] = ["ingest_task_events", "ingest_task_usage", "ingest_job_events"];
const BY_JOB: Batching = { stage: "job_batches", plan: "job_plan", files: [EVENTS, USAGE, JOB_EVENTS] };
const MACROS = "labels/macros.sql";

/** From the parts' aggregates to labelled tasks, and the profiles of jobs and users. */
export function labelStages({ labels, requests, limits }: Settings): Stage[] {
  return [
    sqlStage({
      name: BY_JOB.stage,
      sql: ["batches/macros.sql", "batches/job_batches.sql", "batches/job_plan.sql"],
      needs: [...BY_JOB.files, "source_files", "coverage"],
      settings: { limits: { batch_rows: limits.batch_rows } },
      isInternal: true,
      checks: { key: ["job_id"] },
    }),
    batchedStage(BY_JOB, {
      sql: [MACROS, "labels/tasks.sql"],
      needs: [EVENTS, USAGE],
      isInternal: true,
      checks: { notices: "tasks" },
    }),
    // All three queries in one stage, so that `--select task_labels` takes up any change to `labels`.
    batchedStage(BY_JOB, {
      sql: [MACROS, "labels/job_lives.sql", "labels/job_thresholds.sql", "labels/task_labels.sql"],
      needs: ["tasks", JOB_EVENTS],
      settings: { labels },
      checks: { key: ["job_id", "task_index"], audits: ["no_negative_duration"] },
    }),
    batchedStage(BY_JOB, {
      sql: [MACROS, "requests/job_requests.sql"],
      needs: [EVENTS, "task_labels"],
      settings: { requests: { first_only: requests.first_only } },
      isInternal: true,
    }),
    batchedStage(BY_JOB, {
      sql: ["labels/jobs.sql"],
      needs: ["task_labels", "job_requests"],
      checks: { key: ["job_id"] },
    }),
    sqlStage({ sql: ["labels/users.sql"], needs: ["jobs"], checks: { key: ["owner"] } }),
  ];
}
