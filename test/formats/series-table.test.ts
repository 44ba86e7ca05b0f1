// Reading a user's table of series. These stop before any training.

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, test } from "vitest";
import { withDatabase, writeParquet } from "#dist/tables/database.js";
import { hourlyRows, writeSeries, writeText } from "../support/series-table.js";
import {
  entriesOf,
  inThisThread,
  pipelineFile,
  runPipeline,
  tempFolder,
  values,
} from "../support/tracecast.js";
import { unitsOf } from "../support/units.js";

const read = async (source, set = {}) =>
  (await runPipeline("series", source, { select: "+series_index", set })).out;

/** The rows of a query over the reader's output. It runs in this process, which is far quicker than a run. */
async function ingested(source: string, sql: string, set: string[] = []): Promise<unknown[][]> {
  const [unit] = await unitsOf(pipelineFile("series"), "series", { source, set });
  const folder = tempFolder();
  await inThisThread.perform({ unit, inputs: {}, folder, scratch: tempFolder(), threads: 1 });
  const views = Object.fromEntries(
    ["series", "unusable_series"].map((name) => [name, [join(folder, `${name}.parquet`)]]),
  );
  return withDatabase({ views }, async (db) => (await db.runAndReadAll(sql)).getRowsJS());
}

describe("steps and buckets", () => {
  const at = (id, times) => times.map((ds, index) => [id, ds, index + 1]);
  const every = (minutes: number, start: string, length: number): string[] =>
    Array.from({ length }, (_, n) => new Date(Date.parse(start) + n * minutes * 60_000).toISOString());
  const EXACT = {
    "28-days": every(28 * 1440, "2024-01-01T00:00Z", 14),
    "55-minutes": every(55, "2024-01-01T00:00Z", 14),
    "utc-days": every(1440, "2024-03-08T00:00Z", 5),
    "utc-months": ["02", "03", "04", "05"].map((month) => `2024-${month}-01T00:00:00.000Z`),
  };
  let out;
  beforeAll(async () => {
    const rows = [
      ...at("half-past", ["2024-01-01 00:30", "2024-01-01 01:30", "2024-01-01 02:30", "2024-01-01 05:30"]),
      ...at("jitter", [
        "2024-01-01 00:00:01",
        "2024-01-01 00:04:58",
        "2024-01-01 00:10:03",
        "2024-01-01 00:15:00",
      ]),
      ...at("month-ends", ["2024-02-29", "2024-03-31", "2024-04-30"]),
      ...at("days", ["2024-03-09", "2024-03-10", "2024-03-11"]),
      ...at("autumn", ["2024-11-03 00:00", "2024-11-03 01:00", "2024-11-03 01:00", "2024-11-03 02:00"]),
      ...at("unsorted", ["2024-01-01T02:00Z", "2024-01-01T00:00Z", "2024-01-01T01:00Z", "2024-01-01T02:00Z"]),
      ...hourlyRows("empty-values", [1, "", "NaN", "NA", 5]),
      ...Object.entries(EXACT).flatMap(([id, times]) => at(id, times)),
      ...at("six-hours", ["2024-03-09 18:00", "2024-03-10 00:00", "2024-03-10 06:00", "2024-03-10 12:00"]),
      ...at("stray", [...every(60, "2024-01-01T00:00Z", 5), "2025-01-03 07:00"]),
      ...at("century", ["1900-01-01", "2024-01-01"]),
      ["   "],
      ["grouped", "2024-01-01", '"3,377.108"'],
      ["grouped", "2024-01-02", '"3.377,108"'],
    ];
    out = await read(writeSeries(rows), { time_zone: "America/New_York" });
  });

  test.each([
    ["half-past", ["01-01 05:30", "01-01 06:30", "01-01 07:30", "01-01 10:30"], [1, 2, 3, 4]],
    ["jitter", ["01-01 05:00", "01-01 05:05", "01-01 05:10", "01-01 05:15"], [1, 2, 3, 4]],
    ["month-ends", ["02-29 05:00", "03-31 04:00", "04-30 04:00"], [1, 2, 3]],
    ["days", ["03-09 05:00", "03-10 05:00", "03-11 04:00"], [1, 2, 3]],
    ["autumn", ["11-03 04:00", "11-03 05:00", "11-03 06:00", "11-03 07:00"], [1, 2, 3, 4]],
    ["six-hours", ["03-09 23:00", "03-10 05:00", "03-10 10:00", "03-10 16:00"], [1, 2, 3, 4]],
    ["grouped", ["01-01 05:00", "01-02 05:00"], [3377.108, 3377.108]],
    ["unsorted", ["01-01 00:00", "01-01 01:00", "01-01 02:00"], [2, 3, 2.5]],
  ])("%s", async (id, times, ys) => {
    const sql = `SELECT list(strftime(ds, '%m-%d %H:%M')), list(y) FROM series WHERE unique_id = '${id}'`;
    expect(await values(out, sql)).toEqual([[times, ys]]);
  });

  test.each(Object.entries(EXACT))("%s keeps its times across a clock change", async (id, times) => {
    expect((await values(out, `SELECT ds FROM series WHERE unique_id = '${id}'`)).flat()).toEqual(times);
  });

  test("a stray last date and a step of over a year leave their series out", async () => {
    const files = entriesOf(out).filter((name) => String(name).endsWith("unusable_series.parquet"));
    expect(await values(out, `FROM '${join(out, String(files[0]))}'`)).toEqual([
      ["century", expect.stringContaining("the limit is a year")],
      ["stray", expect.stringContaining("from 2025-01-03 07:00 on")],
    ]);
  });

  test("gaps and duplicates are counted, and the step gives the seasons", async () => {
    expect(await values(out, "SELECT unique_id, gaps, duplicates, seasons FROM series_index")).toEqual([
      ["28-days", 0, 0, []],
      ["55-minutes", 0, 0, []],
      ["autumn", 0, 0, [24, 168]],
      ["days", 0, 0, [7]],
      ["empty-values", 3, 0, [24, 168]],
      ["grouped", 0, 0, [7]],
      ["half-past", 2, 0, [24, 168]],
      ["jitter", 0, 0, [288, 2016]],
      ["month-ends", 0, 0, [12]],
      ["six-hours", 0, 0, [4, 28]],
      ["unsorted", 0, 1, [24, 168]],
      ["utc-days", 0, 0, [7]],
      ["utc-months", 0, 0, [12]],
    ]);
  });
});

describe("files as people save them", () => {
  const EXPECTED = [
    ["007", new Date("2024-02-01T10:00:00.000Z"), 1.5],
    ["007", new Date("2024-02-01T11:00:00.000Z"), 1234],
  ];
  const seriesIn = (path: string, set: string[] = []) =>
    ingested(path, "SELECT unique_id, ds, y FROM series", set);

  test.each([
    [
      "a spreadsheet's",
      "\ufeffLoad report;;;\r\n\r\nY;Note;DS;Unique ID\r\n1,5;a;01.02.2024 10:00;007\r\n;;;\r\n1234;b;01.02.2024 11:00;007\r\n",
      [],
    ],
    ["epochs, with tabs", "unique_id\tds\ty\n007\t1706781600\t1.5\n\n007\t1706785200000\t1.234e3\n", []],
    ["offsets", "unique_id,ds,y\n007,2024-02-01T12:00:00+02:00,1.5\n007,2024-02-01 11:00Z,1234\n", []],
    [
      "slashes, with a format",
      "unique_id,ds,y\n007,02/01/2024 10:00,1.5\n007,02/01/2024 11:00,1234\n",
      ['source.date_format="%m/%d/%Y %H:%M"'],
    ],
  ])("%s", async (_, text, set) => {
    expect(await seriesIn(writeText(gzipSync(text), "it's [a] table.csv.gz"), set)).toEqual(EXPECTED);
  });

  test("with decimal commas, a dot has to group three digits", async () => {
    const text = "unique_id;ds;y\na;2024-01-01;1.234\na;2024-01-02;1,234\nb;2024-01-01;0.5\nb;2024-01-02;1\n";
    const sql = "SELECT (SELECT list(y ORDER BY ds) FROM series), reason FROM unusable_series";
    expect(await ingested(writeText(text), sql, ['source.decimal=","'])).toEqual([
      [[1234, 1.234], expect.stringContaining('y in data row 3 is "0.5"')],
    ]);
  });

  test("a number that could be a thousand leaves its series out", async () => {
    const path = writeText("unique_id;ds;y\na;2024-01-01;1,234\na;2024-01-02;2,345\n");
    expect(await ingested(path, "SELECT reason FROM unusable_series")).toEqual([
      [expect.stringContaining("source.decimal")],
    ]);
  });

  test.each([
    ["id,time,y\na,2024-01-01,1\n", "has no column unique_id"],
    ["unique_id,ds,y\na,2024-01-01,1\na,2024-01-02,1,234\n", "line 3: the row has too many fields"],
    ["unique_id,ds,y\na,2024-01-01,1\na,2024-01-0", "line 3: the row has too few fields"],
  ])("%j is not a table of series", async (text, cause) => {
    await expect(seriesIn(writeText(text))).rejects.toThrow(cause);
  });

  test("Parquet", async () => {
    const path = join(tempFolder(), "series.parquet");
    const sql =
      "FROM (VALUES ('007', TIMESTAMP '2024-02-01 10:00', 1.5), ('007', '2024-02-01 11:00', 1234)) t (unique_id, ds, y)";
    await withDatabase({}, (db) => writeParquet(db, sql, path));
    expect(await seriesIn(path)).toEqual(EXPECTED);
  });

  test.each([
    ["unique_id,ds,y\na,03/04/2026,1\na,03/05/2026,2\n", "source.date_format"],
    ["unique_id,ds,y\n", "no rows"],
    ["unique_id,ds,y\na,2024-01-01,1\na,2024-01-02,2\n", "has 2 values, and a forecast needs 12"],
  ])("%j is refused with the cause", async (text, cause) => {
    await expect(runPipeline("series", writeText(text))).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining(cause),
    });
  });
});
