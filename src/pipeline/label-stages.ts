import type { Stage } from "../runner/stage.js";
import { type Batching, batchedStage } from "./batched-stage.js";
import type { Settings } from "./settings.js";
import { type SqlStage, sqlStage } from "./sql-stage.js";

/** How a kind of log gives the datasets that labels are made of. */
export interface JobInput {
  /** The stages with a unit for each raw file. Each writes `file_jobs`. */
  files: string[];
  /** Writes `tasks` for a batch of jobs. */
  tasks: Pick<SqlStage, "sql" | "needs" | "checks">;
  /** The query for `job_lives`, and the stages that it needs beside `tasks`. */
  lives: { sql: string; needs: string[] };
  /** The stage that writes `submits`. */
  submits: string;
}

const MACROS = "labels/macros.sql";

/** From the files' datasets to labelled tasks, and the profiles of jobs and users. */
export function labelStages({ labels, requests, limits }: Settings, input: JobInput): Stage[] {
  const byJob: Batching = { stage: "job_batches", plan: "job_plan", files: input.files };
  return [
    sqlStage({
      name: byJob.stage,
      sql: ["batches/macros.sql", "batches/job_batches.sql", "batches/job_plan.sql"],
      needs: [...input.files, "source_files", "coverage"],
      settings: { limits: { batch_rows: limits.batch_rows } },
      isInternal: true,
      checks: { key: ["job_id"] },
    }),
    batchedStage(byJob, { ...input.tasks, sql: [MACROS, ...input.tasks.sql], isInternal: true }),
    // All these queries in one stage, so that `--select task_labels` takes up any change to `labels`.
    batchedStage(byJob, {
      sql: [
        MACROS,
        input.lives.sql,
        "labels/compared_tasks.sql",
        "labels/job_thresholds.sql",
        "labels/task_labels.sql",
      ],
      needs: ["tasks", ...input.lives.needs],
      settings: { labels },
      checks: { key: ["job_id", "task_index"], audits: ["no_negative_duration"] },
    }),
    batchedStage(byJob, {
      sql: [MACROS, "requests/job_requests.sql"],
      needs: [input.submits, "task_labels"],
      settings: { requests: { first_only: requests.first_only } },
      isInternal: true,
    }),
    batchedStage(byJob, {
      sql: ["labels/jobs.sql"],
      needs: ["task_labels", "job_requests"],
      checks: { key: ["job_id"] },
    }),
    sqlStage({ sql: ["labels/users.sql"], needs: ["jobs"], checks: { key: ["owner"] } }),
  ];
}
