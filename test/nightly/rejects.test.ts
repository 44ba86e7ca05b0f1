import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../src/random.js";
import {
  editPart,
  finishedJob,
  partPath,
  SUBMIT,
  taskEvent,
  usage,
  writeTrace,
} from "../support/google-trace.js";
import { writeText } from "../support/series-table.js";
import { runPipeline, stageOf, tableDigests, tempFolder, values } from "../support/tracecast.js";

const REJECTS = "SELECT file, line, reason, text, file_rows FROM rejects";
const refusal = (...phrases) => ({
  exitCode: 3,
  message: expect.stringMatching(new RegExp(phrases.join(".*"))),
});

describe("in Google's parts", () => {
  const BAD = ["soon,,1,0,,0,ana,0,1,0.5,0.25,0,0", "700000000,,1,0,,9,ana,0,1,64,0.25,0,0", "700000000,,1"];
  const run = (source, share, options = {}) =>
    runPipeline("google-2011", source, {
      select: "+source_files",
      set: { "source.max_reject_share": share },
      ...options,
    });

  test("an allowed share is listed by file, line and reason, counts nowhere else, and has to stay allowed", async () => {
    const source = writeTrace(finishedJob(1, 700, [10, 20, 30]));
    editPart(source, "task_events", 0, (text) => `${BAD[0]}\n\n   \n${text}${BAD[1]}\n${BAD[2]}`);
    await expect(run(source, 0.2)).rejects.toMatchObject(
      refusal("line 1: the field time", "3 of 12", "now 0.2"),
    );

    const { out, stderr } = await run(source, 0.25);
    const file = "task_events/part-00000-of-00500.csv.gz";
    expect(await values(out, REJECTS)).toEqual([
      [file, 1, "the field time is not a number of its type", BAD[0], 12],
      [file, 13, "the event type is 9, not 0 to 8", BAD[1], 12],
      [file, 14, "the row has too few fields", BAD[2], 12],
    ]);
    expect(stderr).toContain("Malformed rows left out: 3");
    expect(
      await values(out, "SELECT rows, submits, cpu FROM source_files WHERE source_table = 'task_events'"),
    ).toEqual([[9, 3, 1.5]]);

    const digests = tableDigests(out);
    await expect(run(source, 0, { out })).rejects.toMatchObject(refusal("line 1", "3 of its 12 rows"));
    expect(tableDigests(out)).toEqual(digests);
    expect(stageOf((await run(source, 0.5, { out })).record, "ingest_task_events").units_run).toBe(0);
  });

  test("a share that is met exactly passes", async () => {
    const source = writeTrace(
      Array.from({ length: 100 }, (_, task) => taskEvent(700, 1, task, task < 29 ? 9 : SUBMIT)),
    );
    expect(await values((await run(source, 0.29)).out, "SELECT count(*) FROM rejects")).toEqual([[29]]);
  });

  test("a bad first row does not hide that a part has the first edition's 19 columns", async () => {
    const source = writeTrace([
      ...finishedJob(1, 700, [10]),
      ...[0, 1, 2].map((task) => usage(700, 710, 1, task, 0.5)),
    ]);
    editPart(source, "task_usage", 0, (text) => `0.5,0\n${text.replaceAll(",0\n", "\n")}`);
    expect(await values((await run(source, 0.25)).out, "SELECT line, file_rows FROM rejects")).toEqual([
      [1, 4],
    ]);
  });

  test.each([0, 0.5])("random bytes are bad input under a share of %d", async (share) => {
    const random = seededRandom(5);
    const source = writeTrace(finishedJob(1, 700, [10]));
    writeFileSync(
      partPath(source, "task_events", 0),
      gzipSync(Uint8Array.from({ length: 20_000 }, () => 256 * random())),
    );
    await expect(run(source, share)).rejects.toMatchObject(refusal("part-00000-of-00500"));
  });

  test("a line of bytes that are no text is one reject", async () => {
    const source = writeTrace(finishedJob(1, 700, [10]));
    editPart(source, "task_events", 0, (text) =>
      Buffer.from(`${text}700000000,,1,0,,7,\xff\xfe,0,1,0.5,0.25,0,0\n\0\0\0\n`, "latin1"),
    );
    expect(await values((await run(source, 0.4)).out, "SELECT line, file_rows FROM rejects")).toEqual([
      [4, 5],
      [5, 5],
    ]);
  });
});

describe("in a user's table", () => {
  const set = { "source.max_reject_share": 0.6 };
  const select = ["ingest_machine_table", "rejects"];

  test.each(["\n", "\r\n"])(
    "lines count the title, the header, blank rows and quoted line ends (%j)",
    async (end) => {
      const lines = [
        "Usage in January",
        "machine_id,ts,cpu,note",
        "a,2024-01-01T00:00Z,1,",
        "",
        ",,,",
        "a,2024-01-01T00:01Z",
        'a,2024-01-01T00:02Z,3,"a ""note""',
        "",
        'of three lines"',
        "a,2024-01-01T00:03Z,high,",
        "a,2024-01-01T00:04Z,9,too,long",
        'a,2024-01-01T00:04Z,5,19" rack',
        "a,yesterday,9,",
        "a,2024-01-01T00:04Z,3,",
        'a,2024-01-01T00:04Z,9,"half" quoted',
        "a,never,9,",
      ];
      const { out } = await runPipeline("machines", writeText(lines.join(end), "usage.csv"), {
        set,
        select: "+machine_usage",
      });
      expect(await values(out, "SELECT file, line, reason, text FROM rejects")).toEqual([
        ["usage.csv", 6, "the row has too few fields", lines[5]],
        ["usage.csv", 10, expect.stringMatching(/^cpu .* is text/), lines[9]],
        ["usage.csv", 11, "the row has too many fields", lines[10]],
        ["usage.csv", 13, expect.stringMatching(/^ts .* is text/), lines[12]],
        ["usage.csv", 15, expect.stringContaining("quote"), lines[14]],
        ["usage.csv", 16, expect.stringMatching(/^ts .* is text/), lines[15]],
      ]);
      expect(await values(out, "SELECT machine_id, cpu FROM machine_usage")).toEqual([["a", 3]]);
    },
  );

  test.each(["", 'a,2024-01-02,1,"closed"\n'])(
    "a quote that is left open cannot hide the rows that it swallows (%j)",
    async (end) => {
      const plain = "a,2024-01-01,1,\n";
      const table = writeText(
        `machine_id,ts,cpu,note\n${plain.repeat(3)}a,2024-01-01,1,"open\n${plain.repeat(20)}${end}`,
      );
      await expect(runPipeline("machines", table, { set, select })).rejects.toMatchObject(
        refusal("line 5: a quote is left open"),
      );
    },
  );

  test("the share holds for each file, not for the folder", async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, "day"));
    writeFileSync(join(folder, "a.csv"), `machine_id,ts,cpu\n${"a,2024-01-01,1\n".repeat(50)}`);
    writeFileSync(join(folder, "day/b.csv"), "machine_id,ts,cpu\nb,never,1\n");
    await expect(runPipeline("machines", folder, { set, select })).rejects.toMatchObject(
      refusal("day/b.csv, line 2", "1 of 1"),
    );
  });

  test("a series keeps its other rows", async () => {
    const table = writeText("unique_id,ds,y\na,2024-01-01,1\na,2024-01-02\na,2024-01-02,2\n");
    const { out } = await runPipeline("series", table, { set, select: "+series" });
    expect(await values(out, REJECTS)).toEqual([
      ["series.csv", 3, "the row has too few fields", "a,2024-01-02", 3],
    ]);
    expect((await values(out, "SELECT y FROM series")).flat()).toEqual([1, 2]);
  });
});
