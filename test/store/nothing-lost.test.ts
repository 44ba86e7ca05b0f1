import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { killedRun } from "../kills/killed-run.js";
import { hourlyJobs, QUICK_SERIES, requested, sacctText, tasksText, totalsOf } from "../support/nights.js";
import { propertyRuns } from "../support/property-runs.js";
import { pipelineFile, runPipeline, sets, tempFolder, values } from "../support/tracecast.js";

const NIGHT = { ...QUICK_SERIES, "source.retain": true };
const TRIALS = [
  { "network.epochs": 1 },
  { "source.retain": false },
  { "history.runs": 1, "labels.multiplier": 2 },
  { time_zone: "Asia/Tokyo" },
];
const HOURS = 24;
/** A case is some fifteen runs through to the history, so it gets a tenth as many. */
const CASES = Math.ceil(propertyRuns(20) / 20);

const event = fc.oneof(
  fc.record({ trial: fc.constantFrom(...TRIALS) }),
  fc.record({ deleted: fc.constantFrom(".tracecast/work", ".tracecast") }),
  // The first stage stores the files, and the last few the forecasts.
  fc.record({
    kill: fc.record({ stages: fc.oneof(fc.nat(1), fc.integer({ min: 28, max: 34 })), delayMs: fc.nat(60) }),
    set: fc.constantFrom({}, ...TRIALS),
  }),
);
const night = fc.record({
  // What becomes of last night's file, and how many of its hours tonight's lists again.
  rotation: fc.constantFrom("overwritten", "renamed", "renamed, and older ones deleted"),
  overlap: fc.constantFrom(0, 5),
  before: fc.array(event, { maxLength: 1 }),
  after: fc.array(event, { minLength: 1, maxLength: 2 }),
});

const COLUMNS = "unique_id, model, ds, yhat, q90";
const KEPT = "model IN ('auto', 'igru_sd', 'naive', 'seasonal_naive')";

test("through nights, trials, deleted caches, rotations and kills, every forecast and retained row is kept", {
  timeout: 120_000 * CASES,
}, async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom("slurm", "tasks"),
      fc.array(night, { minLength: 3, maxLength: 3 }),
      async (pipeline, nights) => {
        const [source, out] = [join(tempFolder(), "source"), tempFolder()];
        mkdirSync(source);
        const run = (set) =>
          runPipeline(pipeline, source, { out, set: { ...NIGHT, ...set }, select: "+history_scores" });
        /** By the settings that they were made with, the forecasts of the last run on each end of the input. */
        const made = new Map();
        async function runAndNote(set = {}) {
          await run(set);
          const [[end]] = await values(out, "SELECT max(cutoff) FROM forecasts");
          const forecasts = await values(out, `SELECT ${COLUMNS} FROM forecasts WHERE ${KEPT} ORDER BY ALL`);
          made.set(set, new Map([...(made.get(set) ?? []), [end, forecasts]]));
        }
        const OWN = {};
        async function befall({ trial, deleted, kill, set }) {
          if (trial) return runAndNote(trial);
          if (deleted) return rmSync(join(out, deleted), { recursive: true, force: true });
          const args = [
            "run",
            pipelineFile(pipeline),
            "--source",
            source,
            "--out",
            out,
            ...sets({ ...NIGHT, ...set }),
          ];
          const { wasHit, code, stderr } = await killedRun(args, kill, () => {});
          expect(wasHit || code === 0, stderr).toBe(true);
        }

        for (const [index, { rotation, overlap, before, after }] of nights.entries()) {
          const path = join(source, "jobs.csv");
          if (rotation.endsWith("deleted"))
            for (const name of readdirSync(source)) if (name !== "jobs.csv") rmSync(join(source, name));
          const isRenamed = index > 0 && rotation !== "overwritten";
          if (isRenamed) renameSync(path, join(source, `jobs-${index}.csv`));
          // Rows without ids that two files list count twice, retained or not.
          const from = Math.max(0, HOURS * index - (pipeline === "tasks" && isRenamed ? 0 : overlap));
          writeFileSync(
            path,
            (pipeline === "slurm" ? sacctText : tasksText)(hourlyJobs(from, HOURS * (index + 1))),
          );
          for (const each of before) await befall(each);
          await runAndNote(OWN);
          for (const each of after) await befall(each);
        }

        for (const [set, ends] of [...made].sort(([a]) => (a === OWN ? 1 : -1))) {
          await run({ ...set, "history.runs": 90 });
          for (const [end, forecasts] of ends)
            expect(
              await values(
                out,
                `SELECT ${COLUMNS} FROM forecast_history WHERE input_end = '${end}' ORDER BY ALL`,
              ),
            ).toEqual(forecasts);
        }
        rmSync(source, { recursive: true });
        mkdirSync(source);
        await run({});
        expect(await requested(out)).toEqual(totalsOf(hourlyJobs(0, HOURS * nights.length)));
      },
    ),
    { seed: 2026, numRuns: CASES, endOnFailure: true },
  );
});
