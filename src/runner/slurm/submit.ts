// Gets one job array into Slurm's queue.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../errors.js";
import { packagePath } from "../../package-root.js";
import { writeJson } from "../json-file.js";
import { type Cluster, duckdbMb, OUTAGE_MS, pauseMs } from "./cluster.js";
import { isOverSubmitLimit, type Job, submitArray } from "./commands.js";
import type { Order, Orders } from "./mailbox.js";
import { trackWaiting } from "./waiting.js";

/** Paths come as arguments, so they stay data. Slurm ends a task with SIGTERM, and its scratch folder still has to go. */
const SCRIPT = `#!/bin/sh
exec >>"$4/\${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID.log" 2>&1
[ -f "$3/$SLURM_ARRAY_TASK_ID.json" ] && mkdir -p "$5" && scratch=$(mktemp -d "$5/tracecast-XXXXXX") || exit
trap 'rm -rf "$scratch"' EXIT
trap 'exit 143' TERM
"$1" "$2" "$3/$SLURM_ARRAY_TASK_ID.json" "$scratch"
`;
/** If the array went in despite one of these, its units run twice, which does no harm. */
const PASSING_FAULT = /timed out|Unable to contact|temporarily/i;

/** Writes each pack's orders to `folder`, and submits a task for the first `tasks` of them: as many as Slurm takes. */
export async function submit(
  packs: { order: Order }[][],
  folder: string,
  cluster: Cluster,
): Promise<{ job: Job; tasks: number }> {
  const { settings, jobName, mailbox, logFolder, spillFolder, signal } = cluster;
  for (const path of [folder, logFolder]) mkdirSync(path, { recursive: true });
  const common = { mailbox, cpus: settings.cpus, memoryMb: duckdbMb(settings) };
  for (const [index, items] of packs.entries()) {
    writeJson(join(folder, `${index}.json`), {
      ...common,
      units: items.map(({ order }) => order),
    } satisfies Orders);
  }
  const script = join(folder, "task.sh");
  writeFileSync(script, SCRIPT);
  const task = packagePath("dist", "runner", "slurm", "start-task.cjs");
  const args = [script, process.execPath, task, folder, logFolder, spillFolder ?? folder];

  const waitFor = trackWaiting("The next job", cluster);
  const startedMs = Date.now();
  for (let [tasks, answeredMs] = [packs.length, startedMs]; ; ) {
    try {
      return { job: await submitArray(jobName, tasks, settings, args), tasks };
    } catch (error) {
      if (isOverSubmitLimit(error)) {
        answeredMs = Date.now();
        if (tasks > 1) {
          tasks = Math.floor(tasks / 2);
          continue;
        }
        waitFor(/\w*(Max|Grp)Submit\w*/.exec(messageOf(error))![0]);
      } else if (!PASSING_FAULT.test(messageOf(error)) || Date.now() - answeredMs > OUTAGE_MS) throw error;
      await sleep(pauseMs("queue", startedMs), undefined, { signal });
    }
  }
}
