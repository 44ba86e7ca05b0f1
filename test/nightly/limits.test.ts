import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { localExecutor } from "#dist/runner/executor.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { editPart, finishedJob, partPath, usage, writeTrace } from "../support/google-trace.js";
import { writeText } from "../support/series-table.js";
import {
  entriesOf,
  inThisThread,
  runPipeline,
  stageOf,
  tableDigests,
  tempFolder,
  values,
} from "../support/tracecast.js";

const MIB = 2 ** 20;
const smallTrace = () => writeTrace([...finishedJob(1, 700, [10]), usage(700, 710, 1, 0, 0.5)]);
const ingest = (source, table, set = {}) =>
  runPipeline("google-2011", source, { select: `ingest_${table}`, set });
const refusal = (exitCode, message) => ({ exitCode, message: expect.stringMatching(message) });

describe.each(["task_events", "task_usage"])("a part of %s", (table) => {
  test("with a line of over 1 MiB is refused, whatever share of rejects is allowed", async () => {
    const source = smallTrace();
    editPart(source, table, 0, (text) => `${text}${"7".repeat(MIB + 1)}\n`);
    await expect(ingest(source, table, { "source.max_reject_share": 1 })).rejects.toMatchObject(
      refusal(3, /part-00000.* has a line of over 1 MiB/),
    );
  });

  test("that unpacks past limits.unpacked_gb is refused before its end is read", async () => {
    const source = smallTrace();
    editPart(source, table, 0, (text) => text.repeat(100_000));
    // The damage at the end would be the error if it were reached.
    writeFileSync(partPath(source, table, 0), gzipSync("\n").subarray(0, 12), { flag: "a" });
    await expect(ingest(source, table, { "limits.unpacked_gb": 0.001 })).rejects.toMatchObject(
      refusal(3, /unpacks to over 0.001 GB.*limits.unpacked_gb/),
    );
  });
});

test("a line of exactly 1 MiB is read", async () => {
  const line = "a,2024-01-01,1,".padEnd(MIB, "x");
  const { record } = await runPipeline("machines", writeText(`machine_id,ts,cpu,note\n${line}\n`), {
    select: "ingest_machine_table",
  });
  expect(stageOf(record, "ingest_machine_table").rows).toBe(1);
});

describe("memory", () => {
  test("a low limit runs fewer units at once", () => {
    expect([100, 1000, 64_000].map((memoryMb) => localExecutor(8, memoryMb).slots)).toEqual([1, 2, 8]);
  });

  test("a query past its limit spills, and the next has a folder of its own", async () => {
    for (const scratch of [tempFolder(), tempFolder()]) {
      const found = await withDatabase({ memoryMb: 12, threads: 1, scratch }, async (db) => {
        await db.run("CREATE TABLE big AS SELECT range AS n, hash(range) AS h FROM range(1500000)");
        return [await readRows(db, "SELECT max(n) AS n FROM big"), entriesOf(scratch).length > 1];
      });
      expect(found).toEqual([[{ n: 1_499_999n }], true]);
    }
  });

  test("the least limit and a spill folder give the same tables, and the folder is left as it was", async () => {
    const [source, spill] = [smallTrace(), tempFolder()];
    writeFileSync(join(spill, "theirs.txt"), "");
    const set = { "limits.memory_mb": 100, "limits.spill_folder": spill };
    const during = [];
    const observer = { onProgress: () => during.push(readdirSync(spill).length) };
    const { out } = await runPipeline("google-2011", source, {
      select: "+task_labels",
      set,
      observer,
      executor: undefined,
    });
    expect(new Set(during)).toEqual(new Set([2]));
    expect(readdirSync(spill)).toEqual(["theirs.txt"]);
    expect(await values(out, "SELECT duration_s, cpu_mean FROM task_labels")).toEqual([[10, 0.5]]);
  });

  test("running out of it names the settings to change", async () => {
    const perform = () =>
      withDatabase({ memoryMb: 5, threads: 1 }, (db) => db.run("SELECT list(range) FROM range(9000000)"));
    const executor = { ...inThisThread, perform };
    await expect(runPipeline("google-2011", smallTrace(), { executor })).rejects.toMatchObject(
      refusal(1, /Out of Memory.*Raise limits.memory_mb/),
    );
  });
});

describe("disk", () => {
  test("too little free space stops a stage before its work, but not a run with nothing to do", async () => {
    const [source, out] = [writeText("machine_id,ts,cpu\na,2024-01-01,1\n"), tempFolder()];
    const run = (min) =>
      runPipeline("machines", source, { out, select: "+machine_usage", set: { "limits.min_free_mb": min } });
    await expect(run(1e12)).rejects.toMatchObject(
      refusal(1, /ingest_machine_table needs about 1 MB.*limits.min_free_mb/),
    );
    expect(existsSync(join(out, ".tracecast/work"))).toBe(false);
    await run(0);
    const digests = tableDigests(out);
    await run(1e12);
    expect(tableDigests(out)).toEqual(digests);
  });

  // Any user may mount a small file system in a namespace of their own, where Linux allows those.
  const mounted = (folder, ...command) => [
    "-rm",
    "sh",
    "-c",
    'mount -t tmpfs -o size=4m none "$0" && exec "$@"',
    folder,
    ...command,
  ];
  const canMount = spawnSync("unshare", mounted(tempFolder(), "true")).status === 0;

  test.runIf(canMount)(
    "a full one fails the run at any point, spoils nothing, and the next run goes on",
    () => {
      const disk = tempFolder();
      const script = join(import.meta.dirname, "fill-disk.js");
      const nights = JSON.parse(
        execFileSync("unshare", mounted(disk, process.execPath, script, disk, tempFolder()), {
          encoding: "utf8",
        }),
      );
      const failed = (cpu) => ({
        exitCode: 1,
        message: expect.stringMatching(/he disk is full.*Free some space/),
        cpu,
      });
      expect(nights).toEqual([
        { filledAt: "never", cpu: 1, unitsRun: 1 },
        { filledAt: "start", ...failed(1) },
        { filledAt: "ingest_machine_table", ...failed(1) },
        { filledAt: "machine_usage", ...failed(1) },
        { filledAt: "publishing", ...failed(1) },
        { filledAt: "never", cpu: 2, unitsRun: 0 },
      ]);
    },
  );
});
