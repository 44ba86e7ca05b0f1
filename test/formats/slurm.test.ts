import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { iso, linesOf, sacctRows, writeFiles } from "../support/workload.js";

const T = iso(0);
const read = (text, sql, set) =>
  ingested(
    "slurm",
    "ingest_sacct",
    writeFiles({ dump: text }),
    `${sql} FROM listed_attempts ORDER BY ordinal, try_cast(task AS INTEGER)`,
    set,
  );

test("memory and GPUs are the job's totals, however sacct spells them", async () => {
  const rows = [
    ["62.50G", "", "", 62.5, null],
    ["2048Mn", "", "", 6, null],
    ["512Mc", "", "", 2, null],
    [`${2 ** 31 + 1024}Mn`, "", "", 4, null],
    ["1024", "", "", 1, null],
    ["1Gn", "cpu=4,mem=1T,gres/gpu=2,gres/gpu:a100=2", "mem=2T", 1024, 2],
    ["0n", "", "mem=8G,gres/gpu:a100=1,gres/gpu:v100=2,gres/gpumem=40G", 8, 3],
    ["0?", "", "", null, null],
  ];
  const text = linesOf(
    [
      ["ReqMem", "ReqTRES", "AllocTRES", "Submit", "NCPUS", "ReqCPUS", "NNodes"],
      ...rows.map((row) => [...row.slice(0, 3), T, 48, 4, 3]),
    ],
    "|",
  );
  expect((await read(text, "SELECT memory, gpu, cpu")).rows).toEqual(rows.map((row) => [...row.slice(3), 4]));
});

test("arrays, ranges, components and steps", async () => {
  const ids = ["7", "7.batch", "7.0", "8_3", "8_3.extern", "8_[4-8:2,11%2]", "9+1", "9+1.0", ""];
  const { rows } = await read(
    `JobID|Submit|AllocCPUS\n${linesOf(
      ids.map((id) => [id, T, "1K"]),
      "|",
    )}`,
    "SELECT job_id || ':' || task, cpu",
  );
  expect(rows).toEqual(["7:0", "8:3", "8:4", "8:6", "8:8", "8:11", "9+1:0", null].map((id) => [id, 1024]));
});

test("states and durations", async () => {
  const text = linesOf(
    [
      ["State", "Start", "End", "Elapsed", "TotalCPU", "Submit", "ReqCPUS"],
      ["COMPLETED", T, iso(93_784), "1-02:03:04", "2-04:06:08", T, 1],
      ["TIMEOUT", T, iso(500), "01:40", "00:50.000", T, 1],
      ["CANCELLED by 423120", iso(9), iso(9), "00:00:00", "00:00:00", T, 1],
      ["CANCELLED", "None", iso(9), "00:00:00", "00:00:00", T, 1],
      ["RUNNING", T, iso(9999), "00:10:00", "00:00:00", T, 1],
      ["PENDING", "Unknown", "Unknown", "00:00:00", "00:00:00", T, 1],
      ["REQUEUED", T, iso(5), "00:00:05", "00:00:00", T, 1],
      ["FAILED", iso(5), T, "INVALID", "00:00:00", T, 1],
    ],
    "|",
  );
  expect((await read(text, "SELECT state, duration_us / 1e6, cpu_used, is_reversed")).rows).toEqual([
    ["ended", 93_784, 2, false],
    ["ended", 100, 0.5, false],
    ["ended", null, null, false],
    ["ended", null, null, false],
    ["open", null, null, false],
    ["open", null, null, false],
    ["requeued", 5, null, false],
    ["ended", null, null, true],
  ]);
});

describe("a dump as people save it", () => {
  const [header, ...rows] = sacctRows();
  const clean = linesOf([header, ...rows], "|");
  const seconds = (field) => (/^\d{4}-/.test(field) ? Date.parse(`${field}Z`) / 1000 : field);
  test.each([
    [
      "with a title, a byte-order mark, CRLF, blank lines and a shouting header",
      `\ufeffCluster report\n\n${clean.toUpperCase()}\n  \n`.replaceAll("\n", "\r\n"),
    ],
    ["with both kinds of line ending", clean.replace("\n", "\r\n")],
    [
      "from --parsable, without a header",
      linesOf(
        rows.map((row) => [...row, ""]),
        "|",
      ),
      { "source.columns": header.join().replace("User", "User%20") },
    ],
    [
      "reordered, with seconds since 1970 and another delimiter",
      linesOf(
        [header, ...rows].map((row) => row.toReversed().map(seconds)),
        "§§",
      ),
      { "source.separator": "§§" },
    ],
    [
      "in two appended halves, with a bar in each name",
      linesOf(
        [header, ...rows.slice(0, 4), header, ...rows.slice(4)].map((row) => [
          row === header ? "JobName" : "submit|start",
          ...row,
        ]),
        "|",
      ),
    ],
  ])("%s", async (_, text, set) => {
    const totals =
      "SELECT count(*), sum(cpu), sum(duration_us) / 1e6, sum(cpu_used), min(submit_us) / 1e6 FROM listed_attempts";
    const { rows } = await ingested(
      "slurm",
      "ingest_sacct",
      writeFiles({ "dump.gz": gzipSync(text) }),
      totals,
      set,
    );
    expect(rows).toEqual([[11, 38, 1960, 14.5, Date.parse(`${iso(60)}Z`) / 1000]]);
  });
});

test.each([
  [`1|${T}|2\n`, /has no header\. Set source\.columns/],
  [`JobID   Submit   ReqCPUS\n1   ${T}   2\n`, /--parsable2/],
  ["JobID|Start|ReqCPUS\n", /has no column Submit/],
  ["JobID|Submit\n", /Add ReqCPUS/],
  ["", /is empty/],
  [`JobID|Submit|ReqCPUS\n\n1|03/04/26|2\n`, /line 3: Submit is "03\/04\/26".*source\.date_format/],
  [`JobID|Submit|ReqCPUS\n1|${T}\n`, /line 2: the row has 2 fields, too few/],
  [`JobID|Submit|ReqCPUS\n1_[1,3,5...]|${T}|1\n`, /SLURM_BITSTR_LEN=0/],
  [`JobID|Submit|ReqCPUS\n1_[0-9999999]|${T}|1\n`, /more tasks than Slurm allows/],
  [
    `JobName|ReqCPUS|Submit|Constraints\na|1|${T}|b|c\n`,
    /line 2: a name, comment or constraint holds the separator/,
  ],
])("%j is refused with its cause", async (text, message) => {
  await expect(read(text, "SELECT 1")).rejects.toMatchObject(badInput(message));
});

const HEADER = "JobID|Submit|Start|End|State|ReqCPUS\n";
const run = (id, submit, start, end, state) =>
  `${id}|${iso(submit)}|${start === null ? "Unknown" : iso(start)}|${end === null ? "Unknown" : iso(end)}|${state}|1\n`;
const CLASSES = "SELECT class, sum(submits) FROM requests_hourly GROUP BY class ORDER BY class";

test("a later dump replaces what an earlier one said, whatever their names", async () => {
  const anonymous = run("", 20, 20, 30, "COMPLETED");
  const source = writeFiles({
    "sacct-9":
      HEADER +
      run("1_0", 0, 0, 100, "COMPLETED") +
      run("1_1", 0, 0, null, "RUNNING") +
      run("1_[2-3]", 0, null, null, "PENDING") +
      run("2", 50, 50, null, "RUNNING") +
      run("3", 60, 60, null, "RUNNING") +
      anonymous +
      anonymous,
    "README.md": "Nightly dumps.",
  });
  const options = { select: "+requests_hourly", set: { "source.retain": true } };
  const { out } = await runPipeline("slurm", source, options);
  expect(await values(out, CLASSES)).toEqual([
    ["non_straggler", 0],
    ["straggler", 0],
    ["unlabelled", 8],
  ]);

  rmSync(join(source, "sacct-9"));
  writeFileSync(
    join(source, "sacct-10"),
    HEADER +
      run("1_1", 0, 0, 4000, "COMPLETED") +
      run("1_2", 0, 200, 300, "COMPLETED") +
      run("1_3", 0, 200, 300, "FAILED") +
      // Job 2 is listed with both its runs. Job 3 was requeued too, as a dump without --duplicates shows it.
      run("2", 50, 50, 150, "REQUEUED") +
      run("2", 150, 160, 360, "COMPLETED") +
      run("3", 170, 170, 180, "COMPLETED"),
  );
  await runPipeline("slurm", source, { ...options, out });
  expect(await values(out, CLASSES)).toEqual([
    ["non_straggler", 6],
    ["straggler", 1],
    ["unlabelled", 2],
  ]);
  expect(
    await values(out, "SELECT attempts, duration_s, labelled_at FROM task_labels WHERE job_id = '2'"),
  ).toEqual([[2, 300, `${iso(960)}.000Z`]]);
});

test("a missing night is a hole, and time before a dump's first ending is incomplete", async () => {
  const day = (first) =>
    HEADER +
    [0, 1, 2, 3]
      .map((hour) =>
        run(
          `${first + hour + 1}`,
          (first + hour) * 3600,
          (first + hour) * 3600,
          (first + hour) * 3600,
          "COMPLETED",
        ),
      )
      .join("");
  const source = writeFiles({
    a: day(0) + run("100_0", -7200, 0, 50, "COMPLETED"),
    b: day(4),
    c: day(40) + run("100_1", -7200, 0, 41 * 3600, "COMPLETED"),
  });
  const { out, stderr } = await runPipeline("slurm", source, { select: "+requests_hourly" });
  expect(stderr).toContain("No file covers 2026-03-04 07:00 to 2026-03-05 16:00 UTC");
  expect(
    await values(
      out,
      `SELECT DISTINCT date_diff('hour', TIMESTAMPTZ '${T}Z', bucket_start) FROM requests_hourly WHERE is_complete ORDER BY 1`,
    ),
  ).toEqual([0, 1, 2, 3, 4, 5, 6, 40, 41, 42].map((hour) => [hour]));
  expect(await values(out, CLASSES)).toEqual([
    ["non_straggler", 12],
    ["straggler", 0],
    ["unlabelled", 2],
  ]);
});

test("Submit and TRES are enough for series, and the run says what to add", async () => {
  const text = `Submit|ReqTRES\n${[0, 3600, 3600, 7200].map((time) => `${iso(time)}|cpu=3,gres/gpu=2\n`).join("")}`;
  const { out, stderr } = await runPipeline("slurm", writeFiles({ dump: text }), {
    select: "+series",
    set: { time_zone: "Europe/Berlin" },
  });
  expect(stderr).toContain("no straggler labels and no load. Add JobID,Start,End to sacct --format");
  expect(stderr).toContain("memory is not forecast");
  expect(
    await values(
      out,
      "SELECT unique_id, ds, y FROM series WHERE part_of IS NULL AND y IS NOT NULL ORDER BY ALL",
    ),
  ).toEqual([
    ["cpu_hourly", "2026-03-03T23:00:00.000Z", 3],
    ["cpu_hourly", "2026-03-04T00:00:00.000Z", 6],
    ["gpu_hourly", "2026-03-03T23:00:00.000Z", 2],
    ["gpu_hourly", "2026-03-04T00:00:00.000Z", 4],
  ]);
});

test("one id on two clusters is refused until the setting tells them apart", async () => {
  const source = writeFiles({ dump: `Cluster|JobID|Submit|ReqCPUS\na|1|${T}|1\nb|1|${iso(5)}|1\n` });
  await expect(runPipeline("slurm", source, { select: "+task_labels" })).rejects.toMatchObject(
    badInput(/source\.cluster_in_id/),
  );
  const { out } = await runPipeline("slurm", source, {
    select: "+task_labels",
    set: { "source.cluster_in_id": true },
  });
  expect(await values(out, "SELECT job_id FROM task_labels")).toEqual([["a/1"], ["b/1"]]);
});

test("a stray year is refused before it makes decades of buckets", async () => {
  const source = writeFiles({ dump: `Submit|ReqCPUS\n${T}|1\n1996-01-01T00:00:00|1\n` });
  await expect(runPipeline("slurm", source, { select: "+coverage" })).rejects.toMatchObject(
    badInput(/limit of 20 years/),
  );
});
