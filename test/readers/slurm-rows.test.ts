// Rows that only Slurm writes, and dumps as sites really keep them.

import { expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { runPipeline, values } from "../support/tracecast.js";
import { iso, linesOf, writeFiles } from "../support/workload.js";

const HEADER = ["JobID", "User", "State", "Submit", "Start", "End", "ReqCPUS", "JobName"];
const job = (
  id,
  submit,
  { user = "ana", state = "COMPLETED", wait = 60, run = 600, cpus = 2, name = "sim" } = {},
) => [
  id,
  user,
  state,
  iso(submit),
  wait === null ? "None" : iso(submit + wait),
  run === null ? "Unknown" : iso(submit + wait + run),
  cpus,
  name,
];
const dump = (...rows) => linesOf([HEADER, ...rows], "|");
const listed = async (text, columns, set) =>
  (
    await ingested(
      "slurm",
      "ingest_sacct",
      writeFiles({ dump: text }),
      `SELECT ${columns} FROM listed_attempts ORDER BY ordinal`,
      set,
    )
  ).rows;
const DAY = 86_400;

test("resizes, revoked copies, deadlines, reused ids and long ranges each count as they should", async () => {
  const pending = { state: "PENDING", wait: null, run: null, cpus: 1 };
  const source = writeFiles({
    "1.txt": dump(
      job(1, 0, { state: "RESIZING", run: 300, cpus: 4 }),
      job(1, 360, { wait: -300 }),
      job(2, 0),
      job(2, 0, { state: "REVOKED", run: 0 }),
      job("3_0", 0),
      job("3_1", 0, { state: "DEADLINE", run: 0 }),
      job("3_2", 0, { state: "DEADLINE", run: 0 }),
      job("4_0", 0),
      job("5_0", 0, { state: "REQUEUED" }),
      job("5_0", 660),
      job("6_[0-3999999]", 900, pending),
    ),
    "2.txt": dump(
      job("6_0", 900, { cpus: 1 }),
      job("6_[1-3999999%8]", 900, pending),
      job("4_1", 1000, { user: "ben", run: 6000 }),
      job(2, 3 * DAY),
    ),
  });
  const { out, stderr } = await runPipeline("slurm", source, {
    select: ["+jobs", "+load_hourly"],
    set: { "source.max_gap_h": 100 },
  });
  expect(
    await values(out, "SELECT job_id, owner, submits, cpu_requested, stragglers, duration_mean_s FROM jobs"),
  ).toEqual([
    ["1", "ana", 1, 4, 0, 600],
    ["2", "ana", 1, 2, 0, 600],
    [`2@${iso(3 * DAY)}`, "ana", 1, 2, 0, 600],
    ["3", "ana", 3, 6, 0, 600],
    ["4", "ana", 1, 2, 0, 600],
    [`4@${iso(1000)}`, "ben", 1, 2, 0, 6000],
    ["5", "ana", 2, 4, 0, 1200],
    ["6", "ana", 4e6, 4e6, null, null],
  ]);
  expect(await values(out, "SELECT max(queued) FROM load_hourly WHERE resource = 'cpu'")).toEqual([
    [3_999_999],
  ]);
  expect(stderr).toContain("Jobs whose id an earlier job had, told apart by their submit time: 2");
});

test("a line end or a stray byte in free text costs neither the job nor the file", async () => {
  const text = `JobID|JobName|Submit|ReqCPUS|SubmitLine
1|two\nlines|${iso(0)}|1|sbatch a
2|caf\xe9|${iso(0)}|2|sbatch --wrap\ncat a\n\ndone
3|x\ny\nz|${iso(0)}|3|sbatch c\n`;
  expect(await listed(Buffer.from(text, "latin1"), "job_id, cpu::INTEGER")).toEqual([
    ["1", 1],
    ["2", 2],
    ["3", 3],
  ]);
  await expect(listed(`${dump(job(1, 0))}2|ana|COMP`, "1")).rejects.toMatchObject(
    badInput(/line 3.*too few/),
  );
});

test.each([
  ["tabs", (row) => row.join("\t")],
  ["quotes", (row) => row.map((field) => `"${field}"`).join("|")],
  [
    "a spreadsheet's commas",
    (row) => row.map((field) => (String(field).includes(",") ? `"${field}"` : field)).join(","),
  ],
])("a dump with %s is read as one with bars", async (_, line) => {
  const rows = [
    ["JobID", "Submit", "ReqTRES"],
    [1, iso(0), "cpu=4,mem=2G"],
    ["1.batch", iso(0), ""],
  ];
  expect(await listed(rows.map(line).join("\n"), "job_id, cpu::INTEGER, memory::INTEGER")).toEqual([
    ["1", 4, 2],
  ]);
});

test("older and sparser columns give what they prove, and no more", async () => {
  const text = linesOf(
    [
      ["User", "Submit", "AllocCPUS", "ReqMem", "NodeList", "ReqGRES"],
      ["ana", iso(0), 8, "2Gn", "n[01-03,07],gpu1", "gpu:v100:2"],
      ["", iso(0), 8, "2Gn", "n01", ""],
      ["ana", iso(0), 0, "2Gn", "None assigned", ""],
    ],
    "|",
  );
  expect(await listed(text, "cpu::INTEGER, memory::INTEGER, gpu::INTEGER, nodes")).toEqual([
    [8, 10, 10, 5],
    [null, null, 0, null],
  ]);
});

test("XDMoD's layout is known by its name", async () => {
  const row = `7|7|hpc|big|normal|chem|g|1|ana|1|${iso(0)}|${iso(0)}|${iso(5)}|${iso(65)}|00:01:00|0:0|COMPLETED|1|4|4|4G|cpu=4|cpu=4|01:00:00|n1|a|b\n`;
  expect(await listed(row, "user_name, partition, duration_us, name", { "source.columns": "xdmod" })).toEqual(
    [["ana", "big", 6e7, "a|b"]],
  );
});

test.each([
  [
    "JobID    JobName  AllocCPUS\n-------- -------- ---------\n1        sim              2\n",
    /fixed widths.*--parsable2/,
  ],
  ['{\n "jobs": []\n}\n', /JSON.*--parsable2/],
  [`JobName|Submit|ReqCPUS\nsim|${iso(0)}|1\nbatch|${iso(0)}|1\n`, /lists job steps.*JobID/],
])("%j is refused with its cause", async (text, message) => {
  await expect(listed(text, "1")).rejects.toMatchObject(badInput(message));
});

test("hours over which the ids jump are a hole, and a quiet spell or a dump of some jobs has none", async () => {
  const stretches = async (idOf) => {
    const hours = [...Array(30).keys()].filter((hour) => hour < 12 || hour > 24);
    const source = writeFiles({
      dump: dump(...hours.map((hour, count) => job(idOf(hour, count), hour * 3600))),
    });
    return (await values((await runPipeline("slurm", source, { select: "+coverage" })).out, "FROM coverage"))
      .length;
  };
  expect(await stretches((hour) => 100 + hour)).toBe(2);
  expect(await stretches((_, count) => 100 + count)).toBe(1);
  expect(await stretches((hour) => 100 + 7 * hour)).toBe(1);
});
