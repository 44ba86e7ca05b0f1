// Real runs are killed at seeded moments while their input changes. The input moves among eight states, one file at
// a time, and a clean run on each says what a good run publishes there.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/random.js";
import { DATA_STAGES, deliver, nightlyTrace } from "../support/nightly-trace.js";
import {
  copyOf,
  pipelineFile,
  runCommand,
  runPipeline,
  sets,
  tableDigests,
  values,
} from "../support/tracecast.js";
import { expectWhole, killedRun, killsOf, SEED, TIMEOUT_MS } from "./killed-run.js";

const SET = {
  workers: 2,
  "limits.batch_rows": 200,
  "forecast.resources": "[cpu]",
  "forecast.horizon": 4,
  "network.epochs": 1,
  "network.window": 4,
  "network.outputs": 4,
};
/** Each bit of a state says whether one part is changed or, without an edition, gone. */
const CHANGES = [
  { table: "task_events", part: 0, edition: 1 },
  { table: "task_events", part: 3 },
  { table: "task_usage", part: 1 },
];

/**
 * The history tables, an alert's `since` and `shrunk_input` depend on which nights were run, by design. store.test.ts holds
 * those to a twin's.
 */
async function results(out) {
  const digests = tableDigests(out);
  const alerts =
    digests.alerts &&
    (await values(out, "SELECT * EXCLUDE (since) FROM alerts WHERE rule <> 'shrunk_input'"));
  return { ...digests, alerts, forecast_history: undefined, history_scores: undefined };
}

test.each([
  { name: "the data stages", select: DATA_STAGES, kills: killsOf(0.6), changes: CHANGES },
  { name: "the whole pipeline", select: [], kills: killsOf(0.1), changes: CHANGES.slice(0, 2) },
])(
  "$kills kills of $name lose nothing",
  { timeout: TIMEOUT_MS },
  async ({ name, select, kills, changes }) => {
    const random = seededRandom(`${name} ${SEED}`);
    const below = (limit) => Math.floor(limit * random());
    const editions = [nightlyTrace(0), nightlyTrace(1)];
    const source = copyOf(editions[0]);
    let state = 0;
    function flip(bit) {
      state ^= 1 << bit;
      const { table, part, edition } = changes[bit];
      deliver(source, table, part, editions[state & (1 << bit) ? edition : 0]);
    }

    const clean = new Map();
    async function cleanRun() {
      const run = await runPipeline("google-2011", source, { select, set: SET });
      clean.set(state, await results(run.out));
      return run;
    }
    const { out, record } = await cleanRun();
    const stages = record.stages.length;
    const args = ["run", pipelineFile("google-2011"), "--source", source, "--out", out, ...sets(SET)];
    args.push(...select.flatMap((selector) => ["--select", selector]));

    const tally = {
      hits: 0,
      beforeFirstStageEnded: 0,
      afterLastStage: 0,
      afterPublishing: 0,
      runsThatEndedFirst: 0,
    };
    for (let round = 0; tally.hits < kills; round++) {
      const [published, allowed] = [await results(out), [state]];
      // A third of the kills aim at publishing, which takes a few milliseconds after the last stage.
      const at = random() < 1 / 3 ? stages : below(stages);
      const moment = { stages: at, delayMs: random() * (at === stages ? 25 : at === 0 ? 1000 : 100) };
      // The input changes before the run, or when its first stages end, or not at all.
      const [bit, changeAt] = [below(changes.length), [0, 0, 0, 1, 2, -1][below(6)]];
      const meanwhile = (done) => {
        if (done !== changeAt) return;
        flip(bit);
        allowed.push(state);
      };
      if (!clean.has(state)) await cleanRun();
      meanwhile(0);
      const run = await killedRun(args, moment, meanwhile);
      if (!clean.has(state)) await cleanRun();

      const place = `round ${round}, ${JSON.stringify(moment)}:\n${run.stderr}`;
      const lostItsFile = changeAt > 0 && run.code === 3 && run.stderr.includes("Cannot read");
      expect(run.wasHit || run.code === 0 || lostItsFile, place).toBe(true);
      await expectWhole(out);
      const now = await results(out);
      const good = allowed.slice(changeAt === 0 ? 1 : 0).map((each) => clean.get(each));
      expect(run.code === 0 ? good : [published, ...good], place).toContainEqual(now);
      expect(readdirSync(join(out, ".tracecast/builds")).length, place).toBeLessThanOrEqual(2);

      tally[run.wasHit ? "hits" : "runsThatEndedFirst"]++;
      if (run.wasHit && run.stagesDone === 0) tally.beforeFirstStageEnded++;
      if (run.wasHit && run.stagesDone === stages) tally.afterLastStage++;
      if (run.wasHit && !isDeepStrictEqual(now, published)) tally.afterPublishing++;
    }

    await runCommand("google-2011", source, { out, select, set: SET });
    await expectWhole(out);
    expect(await results(out)).toEqual(clean.get(state));
    console.log(`${name}: ${JSON.stringify(tally)}`);
  },
);
