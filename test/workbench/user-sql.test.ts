// The user's own tables and audits.

import { chmodSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { stagesOf } from "#dist/pipeline/stages.js";
import { MACHINES, QUICK_MACHINES, QUICK_SERIES, ramp, SERIES } from "../support/nights.js";
import { writeText } from "../support/series-table.js";
import { copyOf, runPipeline, tableDigests, tempFolder, tracecast, values } from "../support/tracecast.js";
import { HOURS, newSite, performed, put, run, succeeds, writePipeline } from "./site.js";

const BUSY = `\ufeff-- Jobs with a team; the busy ones.\r
-- Grain: one row per job.\r
WITH busy AS (FROM Jobs WHERE tasks > 3 AND name <> ';--')\r
SELECT job_id, team FROM busy JOIN 'teams.csv' USING (owner); -- That is all;\r
`;
const LOAD = `SELECT 'mine' AS unique_id, bucket_start AS ds, held AS y FROM load_hourly
  WHERE resource = 'cpu' AND group_by = 'all' AND is_complete`;
const SETTINGS = {
  tables: {
    by_team: { sql: "sql/by_team.sql" },
    busy: { sql: "sql/busy.sql" },
    my_load: { sql: "sql/my_load.sql", forecast: true },
    ahead: { sql: "sql/ahead.sql" },
  },
  audits: ["sql/no_giant_jobs.sql"],
};
const site = newSite(SETTINGS);
const out = join(site, "out");
const GIANTS = "FROM busy JOIN tasks USING (job_id) WHERE task_index > 3";

beforeAll(async () => {
  put(site, "sql/busy.sql", BUSY);
  put(site, "sql/teams.csv", "owner,team\nana,red\n");
  put(
    site,
    "sql/by_team.sql",
    "SELECT team, sum(1) AS jobs FROM busy WHERE GETVARIABLE( 'time_zone' ) = 'UTC' GROUP BY team -- getvariable('old')",
  );
  put(site, "sql/my_load.sql", LOAD);
  put(
    site,
    "sql/ahead.sql",
    "SELECT count(*) AS steps FROM forecasts WHERE unique_id = 'mine' AND model = 'auto'",
  );
  put(site, "sql/no_giant_jobs.sql", GIANTS);
  // A file of that name in the working folder is not the query's.
  put(site, "teams.csv", "owner,team\nana,wrong\n");
  await run(site);
});

test("a user's tables are published, described and forecast with the rest", async () => {
  expect(await values(out, "FROM by_team")).toEqual([["red", HOURS]]);
  expect(await values(out, "SELECT typeof(jobs) FROM by_team")).toEqual([["BIGINT"]]);
  expect(await values(out, "FROM ahead")).toEqual([[6]]);
  expect(await values(out, "SELECT count(*) FROM capacity WHERE unique_id = 'mine'")).toEqual([[6]]);
  expect(await succeeds(site, "tables")).toMatch(/^busy +60 .* job$/m);
  expect(await succeeds(site, "tables", "busy")).toContain("Jobs with a team; the busy ones.");
});

test("an edit reruns that table and what reads it, as does one to a file that it reads", async () => {
  put(site, "sql/by_team.sql", "SELECT team, 2 * count(*) AS jobs FROM busy GROUP BY team");
  await run(site);
  expect(performed(out)).toEqual(["by_team", "report"]);
  put(site, "sql/teams.csv", "owner,team\nana,blue\n");
  await run(site, "--select", "busy+");
  expect(performed(out)).toEqual(["busy", "audit_no_giant_jobs", "by_team", "report"]);
  expect(await values(out, "FROM by_team")).toEqual([["blue", 2 * HOURS]]);
});

test("an edit to a table that is forecast retrains neither network", async () => {
  put(site, "sql/my_load.sql", LOAD.replace("held AS", "2 * held AS"));
  await run(site, "--select", "+models");
  expect(performed(out).filter((name) => name.startsWith("train_"))).toEqual([
    "train_pooled",
    "train_others",
  ]);
});

test("a failed audit names its file and publishes nothing, whichever table that rests on its tables is selected", async () => {
  const before = tableDigests(out);
  put(site, "sql/no_giant_jobs.sql", GIANTS.replace("> 3", "> 2"));
  put(site, "sql/teams.csv", "owner,team\nana,green\n");
  const fresh = join(tempFolder(), "out");
  for (const args of [
    ["--select", "busy"],
    ["--select", "by_team"],
    ["--select", "+by_team", "--out", fresh],
  ]) {
    const { code, stderr } = await tracecast(["run", "pipeline.yaml", ...args], { cwd: site });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(/audit \S+sql\/no_giant_jobs\.sql .* Offending rows: 60, such as \{"job_id"/),
    ]);
  }
  expect(tableDigests(out)).toEqual(before);
  expect(["attempts", "tasks", "busy"].map((table) => existsSync(join(fresh, "tables", table)))).toEqual([
    true,
    false,
    false,
  ]);
});

describe("a mistake gets a message with the file", () => {
  const folder = newSite();
  const stagesWith = (files, tables = { a: { sql: "a.sql" } }) => {
    for (const [name, text] of Object.entries(files)) put(folder, name, text);
    writePipeline(folder, { tables });
    return stagesOf(loadPipeline(join(folder, "pipeline.yaml")));
  };

  test.each([
    ["FROM job", /a\.sql reads "job", and this pipeline has no such table\. Did you mean "jobs"/],
    ["FROM teams.csv", /a\.sql reads teams\.csv\. Name a table alone, and a file in quotes/],
    ["FROM a", /a\.sql is part of a circle: a needs a\./],
    ["SELECT 1;\nSELECT 2", /a\.sql holds 2 statements/],
    ["-- Nothing yet.", /a\.sql holds 0 statements/],
    ["CREATE TABLE a AS FROM jobs", /a\.sql has to hold one SELECT/],
    ["-- Größe\nSELECT *\nFROM WHERE", /a\.sql is not valid SQL: line 3/],
    ["FROM read_csv('no.csv')", /a\.sql reads \S+no\.csv, and there is no such file/],
    ["FROM read_csv('a' || '.csv')", /a\.sql hides what it reads in read_csv/],
  ])("%s", (text, message) => expect(stagesWith({ "a.sql": text })).rejects.toThrow(message));

  test.each(["jobs", "tasks", "report", "machine_scores", "train_straggler"])("the name %s", (name) =>
    expect(stagesWith({ "a.sql": "SELECT 1" }, { [name]: { sql: "a.sql" } })).rejects.toThrow(
      `a.sql would make "${name}", and tracecast has`,
    ),
  );

  test("a circle through the forecasts", () =>
    expect(
      stagesWith({ "a.sql": "FROM forecasts" }, { a: { sql: "a.sql", forecast: true } }),
    ).rejects.toThrow(/a\.sql is part of a circle: a needs forecasts needs .* a_series needs a\./));

  test("a circle of two, before any work", async () => {
    await stagesWith(
      { "a.sql": "FROM b", "b.sql": "FROM a" },
      { a: { sql: "a.sql" }, b: { sql: "b.sql" } },
    ).catch(() => {});
    expect(await tracecast(["run", "pipeline.yaml"], { cwd: folder })).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/a\.sql is part of a circle: a needs b \(b\.sql\) needs a\./),
    });
    expect(existsSync(join(folder, "out/tables"))).toBe(false);
  });

  test.each([
    ["SELECT 'x' AS unique_id, 1 AS y", /q\.sql is to be forecast, so it needs the column ds/],
    ["SELECT nothing FROM series", /Stage mine \(\S+q\.sql\) failed: Binder Error/],
    ["SELECT unique_id, ds, y FROM series", /Two series are named "a"/],
  ])("%s, once it runs", (text, message) => {
    const set = { tables: `{mine: {sql: ${writeText(text, "q.sql")}, forecast: true}}` };
    return expect(
      runPipeline("series", writeText(ramp(SERIES, 0, 20)), { set, select: "+series_index" }),
    ).rejects.toThrow(message);
  });
});

test.each([
  ["series", SERIES, QUICK_SERIES, "SELECT 'twice' AS unique_id, ds, 2 * y AS y FROM series"],
  [
    "machines",
    MACHINES,
    QUICK_MACHINES,
    "SELECT 'twice' AS unique_id, bucket_start AS ds, 2 * cpu AS y FROM machine_usage",
  ],
])("a table made of %s is forecast", async (pipeline, header, quick, text) => {
  const set = { ...quick, tables: `{mine: {sql: ${writeText(text, "q.sql")}, forecast: true}}` };
  const { out: folder } = await runPipeline(pipeline, writeText(ramp(header, 0, 20)), {
    set,
    select: "+forecasts",
  });
  expect(
    await values(
      folder,
      "SELECT yhat FROM forecasts WHERE unique_id = 'twice' AND model = 'naive' AND step = 1",
    ),
  ).toEqual([[38]]);
});

test("a query of the clock runs every time", async () => {
  const set = { tables: `{mine: {sql: ${writeText("SELECT now() AS at", "q.sql")}}}` };
  const [source, folder] = [writeText(ramp(SERIES, 0, 20)), tempFolder()];
  for (const _ of [1, 2])
    expect((await runPipeline("series", source, { set, select: "mine", out: folder })).stderr).toContain(
      "mine ran in",
    );
});

test("forecasts that fail an audit are not stored, and applying saved models skips an audit of their scores", async () => {
  const source = writeText(ramp(SERIES, 0, 20));
  const limit = (top) => ({
    ...QUICK_SERIES,
    tables: `{limits: {sql: ${writeText(`SELECT ${top} AS top`, "q.sql")}}}`,
    audits: `[${writeText("FROM forecasts, leaderboard, limits WHERE yhat > top", "high.sql")}]`,
  });
  const folder = tempFolder();
  await expect(runPipeline("series", source, { set: limit(0), out: folder })).rejects.toThrow("high.sql");
  expect(existsSync(join(folder, "store/series/kept_forecasts"))).toBe(false);
  await runPipeline("series", source, { set: limit(1000), out: folder });
  const applied = await runPipeline("series", source, {
    set: limit(0),
    models: folder,
    select: "+forecasts",
  });
  expect(applied.stderr).not.toContain("audit_high");
});

test("a closed file that a query reads closes the output folder, and that an export", async () => {
  const folder = tempFolder();
  put(folder, "q.sql", "FROM 'secret.csv'");
  put(folder, "secret.csv", "a\n1\n");
  put(folder, "series.csv", ramp(SERIES, 0, 20));
  const set = { tables: `{mine: {sql: ${folder}/q.sql}}` };
  const modeAfter = async (name) => {
    await runPipeline("series", join(folder, "series.csv"), {
      set,
      select: ["series", "mine"],
      out: join(folder, name),
    });
    await succeeds(folder, "export", `${name}-export`, "--out", name);
    return [name, `${name}-export`].map((each) => statSync(join(folder, each)).mode & 0o007);
  };
  expect(await modeAfter("open")).toEqual([5, 5]);
  chmodSync(join(folder, "secret.csv"), 0o600);
  expect(await modeAfter("closed")).toEqual([0, 0]);
});

test("show follows a site that was copied", async () => {
  const copy = copyOf(site);
  put(copy, "sql/by_team.sql", "SELECT 'copied' AS team");
  expect(await succeeds(copy, "show", "by_team")).toContain("SELECT 'copied' AS team");
});
