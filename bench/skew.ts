import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { withDatabase } from "#dist/tables/database.js";
import { type Figures, rounded } from "./benchmark.js";
import { cachePath } from "./cache.js";
import { timeRun } from "./timed-run.js";

/** A third of the tasks in Google's trace. */
const TASKS = 8_400_000;
const PARTS = 84;
/** What one Slurm task of the default 4,000 MB gives its DuckDB. */
const MEMORY_MB = 2000;

// Each task is submitted, starts and finishes. One in a hundred is slow. `job` is what makes the two traces differ.
const PART = `
COPY (
  SELECT (600 + getvariable('part') * 5000 + [1, 2, CASE WHEN task % 100 = 0 THEN 900 ELSE 60 END][step]) * 1000000::BIGINT AS time,
    NULL, 1 + task // getvariable('job_tasks'), task, NULL, [0, 1, 4][step], md5(getvariable('part')::VARCHAR), 0, 1, 0.01, 0.01, 0, 0
  FROM range(getvariable('part')::BIGINT * getvariable('size'), (getvariable('part')::BIGINT + 1) * getvariable('size')) AS tasks (task),
    range(1, 4) AS steps (step)
  ORDER BY time, task
) TO $1 (HEADER false)`;

/** Labels for the same synthetic tasks as one job, which no batch can split, and as jobs of a hundred. */
export async function benchmarkSkew(): Promise<Figures> {
  const [oneJob, manyJobs] = [await label(TASKS), await label(100)];
  console.log(
    `One job: ${oneJob.seconds} s, ${oneJob.peak_mb} MB. Many: ${manyJobs.seconds} s, ${manyJobs.peak_mb} MB.`,
  );
  return {
    tasks: TASKS,
    one_job: oneJob,
    many_jobs: manyJobs,
    speedup: rounded(manyJobs.seconds / oneJob.seconds),
  };
}

async function label(jobTasks: number): Promise<{ seconds: number; peak_mb: number }> {
  const scratch = cachePath("skew-run");
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(join(scratch, "task_events"), { recursive: true });
  try {
    for (let part = 0; part < PARTS; part++) {
      const variables = { part, size: TASKS / PARTS, job_tasks: jobTasks };
      await withDatabase({ variables }, (db) =>
        db.run(PART, [join(scratch, "task_events", `part-${part}.csv`)]),
      );
    }
    const options = ["--select", "+jobs", "--set", "workers=1", "--set", `limits.memory_mb=${MEMORY_MB}`];
    const { seconds, record } = timeRun("google-2011", scratch, join(scratch, "out"), options);
    return { seconds: rounded(seconds), peak_mb: record.peak_memory_mb };
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
