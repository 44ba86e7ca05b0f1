import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { queryTables } from "#dist/api.js";
import { type Figures, median, rounded } from "./benchmark.js";
import { cachePath } from "./cache.js";
import { runPythonPeer } from "./python-peer.js";
import { siteDumps } from "./site-dumps.js";
import { dataSeconds, printStages, timeRun } from "./timed-run.js";

const DAYS = 365;

/** In the order of the peer's. */
const totalsUntil = (untilS: number): string =>
  `
SELECT [sum(held) FILTER (is_cpu), sum(held_peak) FILTER (is_cpu), sum(queued) FILTER (is_cpu), sum(used) FILTER (is_cpu),
  sum(held) FILTER (NOT is_cpu), sum(used) FILTER (NOT is_cpu)] AS totals
FROM (SELECT *, resource = 'cpu' AS is_cpu FROM load_hourly)
WHERE group_by = 'all' AND resource IN ('cpu', 'memory') AND epoch(bucket_start) < ${untilS}`.trim();

/** A synthetic site's year of Slurm dumps: the first run, a run with nothing to do, and one more night. */
export async function benchmarkSite(): Promise<Figures> {
  const dumps = await siteDumps(DAYS + 1);
  const scratch = cachePath("site-run");
  const [source, out] = [join(scratch, "source"), join(scratch, "out")];
  rmSync(scratch, { recursive: true, force: true });
  mkdirSync(source, { recursive: true });
  const names = readdirSync(dumps).sort();
  const deliver = (name: string): string => {
    symlinkSync(join(dumps, name), join(source, name));
    return join(source, name);
  };

  const until = Date.parse(names[DAYS - 1]!.slice(0, 10)) / 1000;
  const peer = runPythonPeer<{ version: string; seconds: number; totals: number[] }>(
    { script: "site_load.py", packages: { polars: "polars" } },
    { files: names.slice(0, DAYS).map(deliver), out: join(scratch, "peer.parquet"), until },
  );
  const first = timeRun("slurm", source, out);
  const ours: number[] = [...(await queryTables(out, totalsUntil(until))).get(0)!.totals];
  if (!ours.every((total, index) => Math.abs(peer.totals[index]! / total - 1) < 1e-6))
    throw new Error(`The totals of polars are ${peer.totals.join(", ")}, but ours are ${ours.join(", ")}.`);
  const idle = Array.from({ length: 3 }, () => timeRun("slurm", source, out, ["--quiet"]));
  deliver(names[DAYS]!);
  const night = timeRun("slurm", source, out);
  rmSync(scratch, { recursive: true });

  printStages({ [`${DAYS} days`]: first, "one more": night });
  return {
    attempts: first.record.stages.find(({ name }) => name === "attempts")!.rows,
    polars_s: rounded(peer.seconds),
    polars_version: peer.version,
    first_s: rounded(first.seconds),
    first_data_s: rounded(dataSeconds(first)),
    first_peak_mb: first.record.peak_memory_mb,
    night_s: rounded(night.seconds),
    night_data_s: rounded(dataSeconds(night)),
    night_peak_mb: night.record.peak_memory_mb,
    nothing_to_do_s: rounded(median(idle.map(({ seconds }) => seconds))),
    nothing_to_do_peak_mb: idle[0]!.record.peak_memory_mb,
    speedup: rounded(peer.seconds / dataSeconds(first)),
  };
}
