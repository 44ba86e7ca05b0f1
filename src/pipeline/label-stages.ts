import type { Stage } from "../runner/stage.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

/** From the parts' aggregates to labelled tasks, and the profiles of jobs and users. */
export function labelStages({ labels, requests }: Settings): Stage[] {
  return [
    sqlStage({
      sql: ["labels/tasks.sql"],
      needs: ["ingest_task_events", "ingest_task_usage"],
      isInternal: true,
      checks: { notices: "tasks" },
    }),
    // All three queries in one stage, so that `--select task_labels` takes up any change to `labels`.
    sqlStage({
      sql: ["labels/job_lives.sql", "labels/job_thresholds.sql", "labels/task_labels.sql"],
      needs: ["tasks", "ingest_job_events", "source_files", "coverage"],
      settings: { labels },
      checks: { key: ["job_id", "task_index"], audits: ["no_negative_duration"] },
    }),
    sqlStage({
      sql: ["requests/job_requests.sql"],
      needs: ["ingest_task_events", "task_labels"],
      settings: { requests: { first_only: requests.first_only } },
      isInternal: true,
    }),
    sqlStage({
      sql: ["labels/jobs.sql"],
      needs: ["task_labels", "job_requests"],
      checks: { key: ["job_id"] },
    }),
    sqlStage({ sql: ["labels/users.sql"], needs: ["jobs"], checks: { key: ["owner"] } }),
  ];
}
