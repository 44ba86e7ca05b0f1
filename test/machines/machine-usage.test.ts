import { createHash } from "node:crypto";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { pack } from "tar-stream";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { coverUntil, machineEvent, partPath, writeTrace } from "../support/google-trace.js";
import { capacities, readMachines } from "../support/machine-usage.js";
import { tempFolder, values } from "../support/tracecast.js";

const ALIBABA = "alibaba-2018-usage";

/** The table in its own order, with each bucket as seconds after `origin`. */
const readings = (out: string, origin: string) =>
  values(
    out,
    `SELECT machine_id, epoch(bucket_start) - epoch(TIMESTAMP '${origin}') AS s,
       round(cpu, 9) AS cpu, round(memory, 9) AS memory, round(disk, 9) AS disk FROM machine_usage ORDER BY machine_id, bucket_start`,
  );

function folderOf(files: Record<string, string | Buffer>): string {
  const folder = tempFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const refusal = (message: RegExp) => ({ fault: "input", message: expect.stringMatching(message) });

describe("Google", () => {
  /** Times are seconds into the trace's window. */
  const span = (start, end, machine, cpu, memory: number | "" = "", disk: number | "" = "") => ({
    table: "task_usage",
    time: start + 600,
    text: [
      (start + 600) * 1e6,
      (end + 600) * 1e6,
      1,
      0,
      machine,
      cpu,
      memory,
      0,
      0,
      0,
      0,
      disk,
      ...Array(8).fill(0),
    ].join(),
  });
  const WINDOW = "2011-05-01 23:00";

  test("sums tasks, splits spans, and leaves out what the parts cover only in part", async () => {
    const spans = [
      span(0, 300, 1, 0.5, 0.2, 0.01),
      span(150, 450, 1, 0.2, 0.1, 0.02),
      span(0, 300, 2, "", 0.3),
      span(0, 300, "", 9),
      span(200, 100, 2, 9),
      // Part 1 starts at 400 and adds to a bucket of part 0. Disk is recorded until 450.
      span(400, 460, 1, 1, 0.5, 0),
      span(600, 900, 1, 0.3, 0.3, 0),
      // Part 2, from 1000 to 1600, is missing, and with it some of the buckets at 900 and 1500.
      span(900, 1200, 1, 0.3),
      span(1200, 1500, 1, 0.3),
      span(1650, 1800, 1, 0.3),
      span(1800, 2100, 1, 0.4),
      span(2100, 2400, 1, 0.4),
    ];
    const machines = [machineEvent(0, 1, 0, 1), machineEvent(700, 1, 2, 0.5)];
    const folder = writeTrace([...spans, ...machines, coverUntil(700)], { cuts: [1000, 1600, 2200] });
    rmSync(partPath(folder, "task_usage", 2));

    const { out } = await readMachines("google-2011", folder);
    expect(await readings(out, WINDOW)).toEqual([
      ["1", 0, 0.6, 0.25, 0.02],
      ["1", 300, 0.3, 0.15, null],
      ["1", 600, 0.3, 0.3, null],
      ["1", 1800, 0.4, null, null],
      ["2", 0, null, 0.3, null],
    ]);
    expect(await capacities(out)).toEqual([
      ["1", 0.5, 0.25],
      ["2", 1, 1],
    ]);
  });

  test("counts the first hour of an absurd span, in buckets of the set length", async () => {
    const folder = writeTrace([span(0, 3e8, 1, 0.5), span(9000, 9300, 2, 0.1), coverUntil(700)]);
    const { out, notices } = await readMachines("google-2011", folder, { machines: { bucket_s: 1800 } });
    expect(await readings(out, WINDOW)).toEqual([
      ["1", 0, 0.5, null, null],
      ["1", 1800, 0.5, null, null],
    ]);
    expect(notices).toContainEqual(expect.stringMatching(/spans over an hour long.*: 1\./));
  });

  test("is empty without task_usage", async () => {
    const { out } = await readMachines("google-2011", writeTrace([coverUntil(700)]));
    expect(await readings(out, WINDOW)).toEqual([]);
  });
});

describe("Alibaba", () => {
  const CSV = [
    "m_2,310,100,0,,,1,1,",
    "m_1,299,30,101,,,1,1,-1",
    "m_1,600,-1,101,,,1,1,",
    "m_1,0,10,80,0.5,2,1,1,101",
    "m_1,900,,60,,,1,1,7",
    "",
  ].join("\n");

  function tar(files: Record<string, string>): Promise<Buffer> {
    const archive = pack();
    for (const [name, text] of Object.entries(files)) archive.entry({ name }, text);
    archive.finalize();
    return buffer(archive);
  }

  test("averages valid samples, from a plain file, a gzip and an archive", async () => {
    const archive = await tar({ "._machine_usage.csv": "junk", "machine_usage.csv": CSV });
    for (const source of [
      join(folderOf({ "usage.csv": CSV }), "usage.csv"),
      folderOf({ "machine_usage.csv.gz": gzipSync(CSV) }),
      folderOf({ "machine_usage.tar.gz": gzipSync(archive) }),
    ]) {
      const { out } = await readMachines(ALIBABA, source);
      expect(await readings(out, "2018-01-01")).toEqual([
        ["m_1", 0, 20, 80, null],
        ["m_1", 900, null, 60, 7],
        ["m_2", 300, 100, 0, null],
      ]);
      expect((await capacities(out))[0]).toEqual(["m_1", 100, 100]);
    }
  });

  test("names the file and place of damage", async () => {
    const archive = await tar({ "machine_usage.csv": CSV });
    const cases: [string, string | Buffer, RegExp][] = [
      ["csv", `${CSV}m_1,5,x,1,,,1,1,1\n`, /csv, line 6: the field cpu_percent/],
      ["csv", `${CSV}\nm_1,5,nan,1,,,1,1,1\n`, /csv, line 7: the \w+ percentage/],
      ["csv", `${CSV}m_1,1e30,1,1,,,1,1,1\n`, /csv, line 6: the time/],
      ["csv", "", /no valid sample/],
      ["tar.gz", gzipSync(archive).subarray(0, -6), /tar.gz is not a whole gzip/],
      ["tar.gz", gzipSync(archive.subarray(0, 540)), /tar.gz is not a whole tar archive by offset 540/],
      ["tar.gz", gzipSync(CSV.repeat(20)), /tar.gz is not a whole tar/],
      ["tar.gz", gzipSync(await tar({ "a.csv": CSV, "b.csv": CSV })), /holds a.csv and b.csv/],
      ["zip", "", /holds no machine_usage/],
    ];
    for (const [ending, content, message] of cases) {
      const source = folderOf({ [`machine_usage.${ending}`]: content });
      await expect(readMachines(ALIBABA, source)).rejects.toMatchObject(refusal(message));
    }
  });

  test("keeps the listed machines, or a sample that the seed decides", async () => {
    const ids = Array.from({ length: 30 }, (_, index) => `m_${index}`);
    const source = folderOf({ "machine_usage.csv": ids.map((id) => `${id},0,1,1,,,1,1,1\n`).join("") });

    const listed = await readMachines(ALIBABA, source, { machines: { ids: ["m_7", "gone"], capacity: 50 } });
    expect(await capacities(listed.out)).toEqual([["m_7", 50, 50]]);
    expect(listed.notices).toEqual(["machines.ids: the input has no usage for gone."]);

    const { out } = await readMachines(ALIBABA, source, { machines: { sample: 4 }, forecast: { seed: 9 } });
    const draw = (id: string): string => createHash("md5").update(`9:${id}`).digest("hex");
    const drawn = ids.toSorted((a, b) => (draw(a) < draw(b) ? -1 : 1)).slice(0, 4);
    expect((await values(out, "SELECT machine_id FROM machine_usage")).flat()).toEqual(drawn.sort());
  });
});

describe("DUX", () => {
  /** 2001-09-09 01:46:40 UTC. */
  const T = 1e9;
  const doubles = (...numbers: number[]): Buffer => Buffer.from(Float64Array.from(numbers).buffer);

  test("averages load from binary and text files, each named after its host", async () => {
    const source = folderOf({
      "a.example.bin": doubles(T, 1, T + 19.5, 2, T + 20, 0.25),
      "b.trace.gz": gzipSync(doubles(T + 60, 3)),
      "c.txt": `  ${T}.000\t0.5\r\n\r\n${T + 1}   1e-1 \r\n`,
      README: "Three hosts.",
    });
    const { out } = await readMachines("dux", source, { machines: { bucket_s: 20 } });
    expect(await readings(out, "2001-09-09 01:46:40")).toEqual([
      ["a.example", 0, 1.5, null, null],
      ["a.example", 20, 0.25, null, null],
      ["b", 60, 3, null, null],
      ["c", 0, 0.3, null, null],
    ]);
    expect((await capacities(out))[0]).toEqual(["a.example", 1, 1]);
  });

  test("names the file and place of damage", async () => {
    const cases: [Record<string, string | Buffer>, RegExp][] = [
      [{ host: doubles(T, 1, T + 1) }, /host, offset 16: the last record has 8 of its 16 bytes/],
      [{ host: doubles(T, 1, T + 1, Number.NaN) }, /host, offset 16: the record reads 1000000001 and NaN/],
      [{ host: doubles(T, 1).swap64() }, /host, offset 0: the doubles are big-endian/],
      [{ host: `${T} 1\n\n${T} -1\n` }, /host, line 3: the load/],
      [{ host: `${T} 1\n${T}\n` }, /host, line 2: the row is not a time and a load/],
      [{ "host.bin": "", "host.txt": "" }, /the host host twice/],
    ];
    for (const [files, message] of cases) {
      await expect(readMachines("dux", folderOf(files))).rejects.toMatchObject(refusal(message));
    }
  });

  test("reads the synthetic sample whole", async () => {
    const { out } = await readMachines("dux", packagePath("data-samples", "dux"), {
      machines: { bucket_s: 20 },
    });
    expect(
      await values(out, "SELECT machine_id, count(cpu) FROM machine_usage GROUP BY ALL ORDER BY ALL"),
    ).toEqual([
      ["alder", 900],
      ["birch", 900],
    ]);
  });
});
