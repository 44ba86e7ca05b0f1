import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { TABLES } from "#dist/sample/simulate.js";
import { type Figures, median, rounded } from "./benchmark.js";
import { cachePath } from "./cache.js";
import { fullTrace } from "./full-trace.js";
import { dataSeconds, printStages, type TimedRun, timeRun } from "./timed-run.js";

const PARTS = Number(process.env.TRACECAST_PARTS ?? 500);
const FEWER_PARTS = [5, 20, 50].filter((parts) => parts < PARTS);

/** The main job on a synthetic trace of Google's size: from nothing, with nothing to do, and with one new part. */
export async function benchmarkScale(): Promise<Figures> {
  const trace = await fullTrace(PARTS + 1);
  // Beside the trace, since the system's temporary folder may be small or in memory.
  const scratch = cachePath("scale-run");
  const [source, out] = [join(scratch, "source"), join(scratch, "out")];
  const run = (options: string[] = []): TimedRun => timeRun("google-2011", source, out, options);
  const growth = FEWER_PARTS.map((parts) => {
    rmSync(scratch, { recursive: true, force: true });
    linkParts(trace, source, 0, parts);
    const { seconds, record } = run([
      "--quiet",
      ...TABLES.flatMap((table) => ["--select", `ingest_${table}`]),
    ]);
    console.log(`${parts} parts: ingest takes ${rounded(seconds)} s and ${record.peak_memory_mb} MB`);
    return { parts, ingest_s: rounded(seconds), peak_mb: record.peak_memory_mb };
  });

  rmSync(scratch, { recursive: true, force: true });
  const bytes = linkParts(trace, source, 0, PARTS);
  const full = run();
  const outGb = Number.parseInt(execFileSync("du", ["-sk", out], { encoding: "utf8" }), 10) * 1.024e-6;
  const idleS = median(Array.from({ length: 5 }, () => run(["--quiet"]).seconds));
  linkParts(trace, source, PARTS, PARTS + 1);
  const increment = run();

  rmSync(scratch, { recursive: true, force: true });
  printStages({ [`${PARTS} parts`]: full, "one more": increment });
  const rowsOf = (stage: string): number | null =>
    full.record.stages.find(({ name }) => name === stage)!.rows;
  return {
    growth,
    source_gb: rounded(bytes / 1e9),
    usage_rows: rowsOf("ingest_task_usage"),
    task_events: rowsOf("ingest_task_events"),
    tasks: rowsOf("task_labels"),
    full_s: rounded(full.seconds),
    full_data_s: rounded(dataSeconds(full)),
    full_peak_mb: full.record.peak_memory_mb,
    out_gb: rounded(outGb),
    nothing_to_do_s: rounded(idleS),
    increment_s: rounded(increment.seconds),
    increment_data_s: rounded(dataSeconds(increment)),
    increment_peak_mb: increment.record.peak_memory_mb,
    // The peer of a night's run is one that starts from nothing.
    speedup: rounded(dataSeconds(full) / dataSeconds(increment)),
  };
}

/** Links the parts from `first` up to `end` into the source, and returns their size. */
function linkParts(trace: string, source: string, first: number, end: number): number {
  let bytes = 0;
  for (const table of TABLES) {
    mkdirSync(join(source, table), { recursive: true });
    for (const name of readdirSync(join(trace, table)).sort().slice(first, end)) {
      symlinkSync(join(trace, table, name), join(source, table, name));
      bytes += statSync(join(trace, table, name)).size;
    }
  }
  return bytes;
}
