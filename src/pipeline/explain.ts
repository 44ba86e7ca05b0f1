import { z } from "zod";
import { demandSections } from "../demand/settings.js";
import { TracecastError } from "../errors.js";
import { forecastSections } from "../forecast/settings.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import { behindWarnings, openOutput } from "./output.js";
import type { Settings } from "./settings.js";

// The rows of the queries in sql/pipeline/explain/.

export interface ExplainedJob {
  owner: string | null;
  name: string | null;
  is_complete: boolean;
  tasks: number;
  stragglers: number | null;
  submitted_at: string | null;
  ended_at: string | null;
  labelled_at: string | null;
  long_tail_threshold_s: number | null;
  length_mean_s: number | null;
  cpu_mean: number | null;
  memory_mean: number | null;
}

export interface ExplainedTask {
  task: string;
  attempts: number;
  duration_s: number | null;
  length_s: number | null;
  cpu_mean: number | null;
  label: string;
  why: string;
}

export interface WarnedTask {
  task: string;
  probability: number;
  running_s: number;
  peers_s: number;
  as_of: string;
  why: string;
}

export interface Explanation extends Pick<Settings, "labels" | "time_zone"> {
  job: ExplainedJob;
  tasks: ExplainedTask[];
  warned: WarnedTask[];
  warnings: string[];
  /** False while `jobs` is behind `task_labels`. Its thresholds and counts are then not those of these labels. */
  isJobCurrent: boolean;
}

/** A job's thresholds and its tasks, stragglers first, from the published tables. */
export function explainJob(out: string, id: string): Promise<Explanation> {
  const output = openOutput(out, "jobs", "task_labels");
  const { views, behind } = output;
  const { straggler_warnings } = views;
  const { labels, time_zone } =
    output.settingsOf("task_labels") ?? z.object({ ...demandSections, ...forecastSections }).parse({});
  const warnings = behindWarnings(output, ["jobs", "task_labels", "straggler_warnings"]);
  const isJobCurrent = !behind.jobs?.inputs.includes("task_labels");
  const options = {
    views: {
      jobs: views.jobs!,
      task_labels: views.task_labels!,
      ...(straggler_warnings && { straggler_warnings }),
    },
    variables: { job: id, labels, time_zone, is_job_current: isJobCurrent },
  };
  return withDatabase(options, async (db) => {
    const [job] = await readRows<ExplainedJob>(db, readSql(db, "pipeline/explain/job.sql"));
    if (!job)
      throw new TracecastError(
        "usage",
        `${out} has no job "${id}". ${warnings[0] ?? "The ids are in the column job_id of the table jobs."}`,
      );
    const tasks = await readRows<ExplainedTask>(db, readSql(db, "pipeline/explain/tasks.sql"));
    const warned = straggler_warnings
      ? await readRows<WarnedTask>(db, readSql(db, "pipeline/explain/warnings.sql"))
      : [];
    return { job, tasks, warned, labels, time_zone, warnings, isJobCurrent };
  });
}
