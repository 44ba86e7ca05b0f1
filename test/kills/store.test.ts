// A site keeps only its last dump, so the store alone has the rest. Its runs are killed again and again, each time
// further on, while a twin's never are.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { digestOf } from "../../src/digest.js";
import { seededRandom } from "../../src/random.js";
import { DAY, jobsOf, QUICK, startWebhook } from "../alerts/site.js";
import { dumpOf, HOUR } from "../support/load.js";
import { entriesOf, runPipeline, sets, tableDigests, tempFolder } from "../support/tracecast.js";
import { expectWhole, killedRun, killsOf, SEED, TIMEOUT_MS } from "./killed-run.js";

const KILLS = killsOf(0.3);
const KILLS_A_NIGHT = Math.min(KILLS, 15);
const FIRST_DAYS = 10;
const SET = { ...QUICK, "source.retain": true, "alerts.send": "[webhook]", pseudonyms: true, workers: 2 };

/** Every fourth day is jammed, so that an alert begins and clears. */
const dayOf = (hour) => Math.floor(hour / 24);
const change = (hour) => ({
  User: `user${dayOf(hour)}`,
  ...(dayOf(hour) >= FIRST_DAYS && dayOf(hour) % 4 === 2 && { wait: 2 * HOUR }),
});

/** The sample of the source's rows is rewritten as it grows. */
const storedFiles = (out) =>
  Object.fromEntries(
    entriesOf(join(out, "store"))
      .filter((name) => name.endsWith(".parquet") && !/\.passing|samples/.test(name))
      .map((name) => [name, digestOf(readFileSync(join(out, "store", name)))]),
  );

/** Those two have how long the training took. */
const results = (out) => ({ ...tableDigests(out), models: undefined, training_epochs: undefined });

/** A kill just after a delivery repeats it. */
const messagesOf = ({ taken }) =>
  taken
    .map(({ alerts }) => alerts)
    .filter((alerts, index, all) => !isDeepStrictEqual(alerts, all[index - 1]));

test(`${KILLS} kills over the store and the alerts lose nothing`, { timeout: TIMEOUT_MS }, async () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const random = seededRandom(`store ${SEED}`);
  const source = tempFolder();
  const [site, twin] = [
    { out: tempFolder(), ...(await startWebhook()) },
    { out: tempFolder(), ...(await startWebhook()) },
  ];
  async function run({ out, url }) {
    vi.stubEnv("TRACECAST_WEBHOOK_URL", url);
    return (await runPipeline("slurm", source, { out, set: SET })).record.stages.length;
  }
  function deliver(from, until) {
    rmSync(join(source, `${from}.txt`), { force: true });
    writeFileSync(
      join(source, `${until}.txt`),
      dumpOf(jobsOf(until, change).filter(({ Submit }) => Submit >= from * DAY)),
    );
  }
  deliver(0, FIRST_DAYS);
  const stages = await run(twin);
  await run(site);

  const args = ["run", "slurm", "--source", source, "--out", site.out, ...sets(SET)];
  const tally = { hits: 0, afterLastStage: 0, runsThatEndedFirst: 0, nights: 0 };
  for (let day = FIRST_DAYS; tally.hits < KILLS; day++, tally.nights++) {
    deliver(day, day + 1);
    await run(twin);
    vi.stubEnv("TRACECAST_WEBHOOK_URL", site.url);
    const allowed = [results(site.out), results(twin.out)];
    // Files are stored in the first stage and forecasts in the last ten. Publishing and sending follow.
    const places = Array.from({ length: KILLS_A_NIGHT }, () =>
      Math.round([0, random() * stages, stages - 10 * random(), stages][Math.floor(4 * random())]),
    );
    for (const at of places.sort((a, b) => a - b)) {
      const moment = {
        stages: at,
        delayMs: at === 0 ? 300 + 900 * random() : (at === stages ? 300 : 80) * random(),
      };
      const stored = storedFiles(site.out);
      const { wasHit, code, stagesDone, stderr } = await killedRun(args, moment, () => {});
      const place = `day ${day}, ${JSON.stringify(moment)}:\n${stderr}`;
      expect(wasHit || code === 0, place).toBe(true);
      await expectWhole(site.out);
      expect(allowed, place).toContainEqual(results(site.out));
      expect(storedFiles(site.out), place).toMatchObject(stored);
      tally[wasHit ? "hits" : "runsThatEndedFirst"]++;
      if (wasHit && stagesDone === stages) tally.afterLastStage++;
    }
    await run(site);
    expect(results(site.out)).toEqual(results(twin.out));
    expect(messagesOf(site)).toEqual(messagesOf(twin));
  }
  expect(twin.taken.length).toBeGreaterThan(0);

  rmSync(join(site.out, ".tracecast"), { recursive: true });
  await run(site);
  expect(results(site.out)).toEqual(results(twin.out));
  console.log(
    `the store and the alerts: ${JSON.stringify({ ...tally, messages: twin.taken.length, repeats: site.taken.length - twin.taken.length })}`,
  );
});
