import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { Writable } from "node:stream";
import pLimit from "p-limit";
import { unpack } from "#dist/files/unpack.js";
import { datasetsOf } from "#dist/runner/datasets.js";
import { readStage } from "#dist/runner/work.js";
import { writeSample } from "#dist/sample/write-sample.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { type Figures, median, rounded } from "./benchmark.js";
import { cachePath } from "./cache.js";
import { runPythonPeer } from "./python-peer.js";
import { timeRun } from "./timed-run.js";

const STAGE = "ingest_task_usage";
const SAMPLE = { days: (2 * 5011) / 86_400, scale: 1.13, seed: 2011 };
const JOBS = availableParallelism();
/** Each file is read on its own, so the two generated parts can stand for more. */
const FILES = 6 * JOBS;
const ROUNDS = 3;

const TOTALS = `
SELECT [tasks, task_cpu, buckets, bucket_cpu] AS totals
FROM (SELECT count(*)::DOUBLE AS tasks, sum(cpu_us)::DOUBLE AS task_cpu FROM usage_parts),
  (SELECT count(*)::DOUBLE AS buckets, sum(cpu_sum)::DOUBLE AS bucket_cpu FROM machine_parts)`;

interface PeerReply {
  version: string;
  seconds: number;
  /** As in TOTALS. */
  totals: number[];
}

/** Full-size parts of task_usage reduced by task and by machine: by tracecast, polars and pandas. */
export async function benchmarkIngest(): Promise<Figures> {
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-ingest-"));
  try {
    const [source, out] = [join(scratch, "source"), join(scratch, "out")];
    const files = linkParts(await sampleParts(), join(source, "task_usage"));
    const runPeer = (library: string, names: string[]): PeerReply =>
      runPythonPeer(
        { script: "ingest.py", packages: Object.fromEntries(names.map((name) => [name, name])) },
        { library, jobs: JOBS, out: scratch, files },
      );

    // The two take turns, so that a change in the machine's load falls on both.
    const rounds = Array.from({ length: ROUNDS }, () => ({
      ours: onQuietDisk(() => timeRun("google-2011", source, out, ["--select", STAGE, "--force", "--quiet"])),
      polars: onQuietDisk(() => runPeer("polars", ["polars"])),
    }));
    const pandas = runPeer("pandas", ["pandas", "pyarrow"]);
    const { ours, polars } = rounds[0]!;
    await requireSameTotals(out, { polars, pandas });

    const seconds = {
      unpacking: await timeUnpacking(files),
      // Neither side's time includes starting its interpreter.
      tracecast: median(rounds.map((round) => round.ours.record.stages[0]!.elapsed_s!)),
      polars: median(rounds.map((round) => round.polars.seconds)),
      pandas: pandas.seconds,
    };
    const rows = Math.round(ours.record.stages[0]!.rows! / FILES);
    const megabytes = rounded(files.reduce((sum, file) => sum + statSync(file).size, 0) / FILES / 1e6);
    console.log(`Seconds per synthetic part of ${rows} rows and ${megabytes} MB, ${JOBS} at a time`);
    const perPart = Object.entries(seconds).map(([name, total]) => [name, rounded(total / FILES)] as const);
    for (const [name, value] of perPart) console.log(`${value.toFixed(2).padStart(8)}  ${name}`);
    return {
      ...Object.fromEntries(perPart.map(([name, value]) => [`${name}_s_per_part`, value])),
      round_speedups: rounds.map((round) =>
        rounded(round.polars.seconds / round.ours.record.stages[0]!.elapsed_s!),
      ),
      rows_per_part: rows,
      mb_per_part: megabytes,
      polars_version: polars.version,
      pandas_version: pandas.version,
      speedup: rounded(seconds.polars / seconds.tracecast),
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Neither side should wait for what the other left to be written. */
function onQuietDisk<T>(contender: () => T): T {
  execFileSync("sync");
  return contender();
}

async function sampleParts(): Promise<string[]> {
  const folder = cachePath(`parts-${SAMPLE.scale}-${SAMPLE.seed}`);
  if (!existsSync(folder)) {
    console.error(`Writing two synthetic parts to ${folder}`);
    await writeSample(folder, SAMPLE);
  }
  return readdirSync(join(folder, "task_usage")).map((name) => join(folder, "task_usage", name));
}

function linkParts(parts: string[], folder: string): string[] {
  mkdirSync(folder, { recursive: true });
  return Array.from({ length: FILES }, (_, index) => {
    const path = join(folder, `part-${String(index).padStart(5, "0")}-of-00500.csv.gz`);
    symlinkSync(parts[index % parts.length]!, path);
    return path;
  });
}

async function requireSameTotals(out: string, peers: Record<string, PeerReply>): Promise<void> {
  const views = datasetsOf(readStage(out, STAGE)!);
  const [ours] = await withDatabase({ views }, (db) => readRows<{ totals: number[] }>(db, TOTALS));
  for (const [name, { totals }] of Object.entries(peers)) {
    if (ours!.totals.every((total, index) => Math.abs(totals[index]! / total - 1) < 1e-9)) continue;
    throw new Error(
      `The totals of ${name} are ${totals.join(", ")}, but ours are ${ours!.totals.join(", ")}.`,
    );
  }
}

/** Reading, decompressing and both checksums, with no parsing. */
async function timeUnpacking(files: string[]): Promise<number> {
  const start = performance.now();
  await pLimit(JOBS).map(files, (file) =>
    unpack(file, new Writable({ write: (_chunk, _encoding, done) => done() }), { maxGb: 1, hasLines: false }),
  );
  return (performance.now() - start) / 1000;
}
