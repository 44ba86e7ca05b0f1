// What a release stored opens whole, and goes on for another night.

import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { loadPredictor, runPipeline } from "#dist/api.js";
import {
  copyOf,
  entriesOf,
  rows,
  tableContents,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { MADE_IN, RELEASES, unpack } from "./fixture.js";

const SERIES_HISTORY = ["forecast_history", "history_scores"];
const SITES = [
  { name: "slurm", history: SERIES_HISTORY, data: ["jobs", "task_labels", "requests_hourly"] },
  {
    name: "google",
    history: SERIES_HISTORY,
    data: ["jobs", "task_labels", "requests_hourly", "machine_usage", "machines"],
  },
  {
    name: "machines",
    history: ["machine_forecast_history", "machine_history_scores"],
    data: ["machine_usage"],
  },
  { name: "series", history: SERIES_HISTORY, data: [] },
];

const run = (site, options = {}) =>
  runPipeline(join(site, "pipeline.yaml"), { ...options, set: { workers: 1, ...options.set } });
function deliver(site, ...nights) {
  rmSync(join(site, "source"), { recursive: true });
  for (const night of nights) cpSync(join(site, "nights", night), join(site, "source"), { recursive: true });
}
const recordsOf = (out) => readdirSync(join(out, "runs")).filter((name) => name !== "latest.json");
const typesOf = async (out, table) => values(out, `SELECT column_name, column_type FROM (DESCRIBE ${table})`);

describe.each(RELEASES)("release %s", (release) => {
  let root;
  beforeAll(() => {
    root = unpack(release, tempFolder());
  });
  /** A copy of a site. Unless it `hasMoved`, its records say that it has always been there. */
  function siteCopy(name, hasMoved = false) {
    const site = copyOf(join(root, "sites", name));
    for (const record of hasMoved ? [] : recordsOf(join(site, "out"))) {
      const path = join(site, "out/runs", record);
      writeFileSync(path, readFileSync(path, "utf8").replaceAll(join(MADE_IN, "sites", name), site));
    }
    return site;
  }

  test.each(SITES)(
    "$name loses nothing in another night",
    async ({ name, history: [history, scores], data }) => {
      const site = siteCopy(name, name === "google");
      const [released, out] = [join(root, "sites", name, "out"), join(site, "out")];
      const records = recordsOf(out).map((record) => [
        record,
        readFileSync(join(out, "runs", record), "utf8"),
      ]);
      writeFileSync(join(out, "tables/notes.csv"), "mine");
      deliver(site, "3");
      const { stages, warnings } = await run(site);
      expect(warnings).toEqual([]);

      const made = (folder, where = "") =>
        values(folder, `SELECT * EXCLUDE (y) FROM ${history} ${where} ORDER BY ALL`);
      expect(await made(out, `WHERE input_end < (SELECT max(input_end) FROM ${history})`)).toEqual(
        await made(released),
      );
      const ends = (folder, table) => values(folder, `SELECT count(DISTINCT input_end) FROM ${table}`);
      expect([await ends(released, scores), await ends(out, scores), await ends(out, history)]).toEqual([
        [[1]],
        [[2]],
        [[3]],
      ]);
      // The split into stragglers changes as jobs end.
      const actuals = (folder) =>
        rows(folder, `FROM ${history} AS row WHERE y IS NOT NULL AND row::VARCHAR NOT LIKE '%straggler%'`);
      expect(await actuals(out)).toEqual(expect.arrayContaining(await actuals(released)));

      for (const table of readdirSync(join(released, "tables")))
        expect(await typesOf(out, table), table).toEqual(
          expect.arrayContaining(await typesOf(released, table)),
        );
      for (const [record, text] of records)
        expect(readFileSync(join(out, "runs", record), "utf8")).toBe(text);
      expect(readFileSync(join(out, "tables/notes.csv"), "utf8")).toBe("mine");
      if (data.length === 0) return;

      expect(stages[0].notices).toContainEqual(
        expect.stringMatching(/^Retained as an older tracecast read them.*: \S/),
      );
      const clean = tempFolder();
      deliver(site, "1", "2", "3");
      await run(site, { out: clean, select: data.map((table) => `+${table}`) });
      // Version 1 stored 0 for a request of unknown size.
      const known = async (folder, table) =>
        (await rows(folder, `FROM ${table} ORDER BY ALL`)).map(({ unsized, ...row }) =>
          Object.entries(row).map(([column, value]) =>
            /^(cpu|memory)(_requested)?$/.test(column) ? (value ?? 0) : value,
          ),
        );
      for (const table of data) expect(await known(out, table), table).toEqual(await known(clean, table));
    },
  );

  test.each(["slurm", "google"])(
    "the load of %s's retained files is marked as approximate, with a notice",
    async (name) => {
      const site = siteCopy(name);
      const [out, clean] = [join(site, "out"), tempFolder()];
      deliver(site, "3");
      const { stages } = await run(site, { select: ["+load_hourly"] });
      expect(stages.at(-1).notices).toContainEqual(expect.stringMatching(/^Load is approximate .* retained/));
      deliver(site, "1", "2", "3");
      await run(site, { out: clean, select: ["+load_hourly"] });

      const [found, exact] = [await rows(out, "FROM load_hourly"), await rows(clean, "FROM load_hourly")];
      expect(found.map(({ used }) => used)).toEqual(exact.map(({ used }) => used));
      expect(found[0].is_approximate).toBe(true);
      for (const [index, row] of found.entries())
        if (!row.is_approximate)
          expect({ ...row, queued: row.queued ?? exact[index].queued }).toEqual(exact[index]);
    },
  );

  test("a first run of one stage builds what that needs, and the labels are those that were stored", async () => {
    const site = siteCopy("google");
    const [released, out] = [join(root, "sites/google/out"), join(site, "out")];
    rmSync(join(site, "source"), { recursive: true });
    mkdirSync(join(site, "source"));
    await run(site, { select: ["task_labels"] });
    expect(await values(out, "FROM task_labels")).toEqual(await values(released, "FROM task_labels"));
    expect(
      await values(out, "SELECT DISTINCT is_approximate FROM attempts WHERE started_at IS NOT NULL"),
    ).toEqual([[true]]);
  });

  test("a first run that is a trial, and a deleted cache, lose nothing either", async () => {
    const [site, plain] = [siteCopy("slurm"), siteCopy("slurm")];
    await run(site, { set: { "source.retain": false, "history.runs": 1, "network.epochs": 1 } });
    rmSync(join(site, "out/.tracecast/work"), { recursive: true });
    // Any first run reads the files that are still in the source again, and so fills the newer columns of `attempts`.
    await run(plain, { select: ["+attempts"] });
    for (const each of [site, plain]) {
      deliver(each, "3");
      await run(each);
    }
    expect(await tableContents(join(site, "out"))).toEqual(await tableContents(join(plain, "out")));
  });

  test("the history is taken from its table where the cache was deleted before the upgrade", async () => {
    const site = siteCopy("series");
    const history = () => values(join(site, "out"), "FROM forecast_history ORDER BY ALL");
    const before = await history();
    writeFileSync(join(site, "out/views.sql"), "-- Mine.\n");
    rmSync(join(site, "out/.tracecast/work"), { recursive: true });
    await run(site, { select: ["+history_scores"] });
    expect(await history()).toEqual(expect.arrayContaining(before.slice(0, before.length / 2)));
    expect(readFileSync(join(site, "out/views.sql"), "utf8")).toBe("-- Mine.\n");
  });

  test("a migration that was cut short runs again, and another cluster is then still refused", async () => {
    const site = siteCopy("slurm");
    const [out, format] = [join(site, "out"), join(site, "out/.tracecast/format.json")];
    const released = readFileSync(format);
    const other = join(tempFolder(), "sacct-1.txt");
    writeFileSync(other, readFileSync(join(site, "nights/1/sacct-1.txt"), "utf8").replaceAll("|u", "|v"));
    await expect(run(site, { signal: AbortSignal.abort() })).rejects.toMatchObject({ exitCode: 130 });
    const stored = entriesOf(join(out, "store"));
    writeFileSync(format, released);
    await expect(run(site, { source: other })).rejects.toThrow("contradicts what is stored");
    expect(entriesOf(join(out, "store"))).toEqual(stored);
    await run(site, { select: ["+requests_hourly"] });
    expect(await values(out, "SELECT sum(submits) FROM requests_hourly")).toEqual([[4 * 96]]);
  });

  test.each(["slurm", "series"])(
    "the saved models of %s repeat their forecasts, and their folder stays as it is",
    async (name) => {
      const site = siteCopy(name);
      const [models, out] = [join(site, "out"), tempFolder()];
      const before = entriesOf(models);
      if (name === "slurm") deliver(site, "1", "2");
      await run(site, { models, out });
      const forecasts = (folder) =>
        values(
          folder,
          "SELECT unique_id, model, ds, round(yhat, 6), round(q95, 6) FROM forecasts ORDER BY ALL",
        );
      expect(await forecasts(out)).toEqual(await forecasts(models));
      for (const [id, model] of await values(
        models,
        "SELECT unique_id, model FROM models WHERE path IS NOT NULL",
      ))
        expect((await loadPredictor(models, id, model)).predict([3, 4, null, 5], new Date(0))).toHaveLength(
          48,
        );
      for (const args of [["tables"], ["query", "FROM capacity"], ["status", join(site, "pipeline.yaml")]])
        expect(await tracecast([...args, "--out", models])).toMatchObject({ code: 0, stderr: "" });
      expect(entriesOf(models)).toEqual(before);
    },
  );
});
