import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "#dist/package-root.js";
import { literal, readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";
import { type Figures, rounded } from "./benchmark.js";
import { type Measured, measure } from "./measured.js";
import { realFile } from "./real-file.js";

/** CPU with a daily cycle, noise and bursts, each machine with its own level and phase. */
const SYNTHETIC = `
  SELECT
    'm' || machine AS machine_id, TIMESTAMP '2024-01-01' + to_seconds(300 * step) AS ts,
    round(least(1, level * (1 + 0.5 * sin(step / 288 * 2 * pi() + machine) + noise / 4) + (noise > 0.998)::INTEGER / 3), 4) AS cpu
  FROM (
    SELECT machine, step, 0.005 + (hash(machine) % 1000 / 1000) ** 2 / 2 AS level, hash(machine * 100003 + step) % 10000 / 10000 AS noise
    FROM (SELECT range // 12500 AS step, range % 12500 AS machine FROM range(12500 * 288 * 30))
  )`;

/** The 500 real VMs. The last of its six updates is the costliest night between two trainings. */
export const benchmarkMachines = (): Promise<Figures> =>
  nights(`FROM ${literal(realFile("bitbrains/bitbrains-2013-07.parquet"))}`, [6, 5, 0]);

/** A synthetic fleet of the size of Google's: 29 days, and then one more. */
export const benchmarkFleet = (): Promise<Figures> => nights(SYNTHETIC, [1, 0]);

/** Trains on the usage without its last days, and updates as they arrive, in a file for each day. `lacking` counts those days for each run. */
async function nights(usage: string, lacking: number[]): Promise<Figures> {
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-fleet-"));
  const [source, out] = [join(scratch, "source"), join(scratch, "out")];
  try {
    await mkdir(source);
    await withDatabase({}, async (db) => {
      await db.run(`CREATE VIEW usage AS ${usage}; SET VARIABLE last = (SELECT max(ts) FROM usage)`);
      for (const [run, days] of lacking.entries()) {
        const since = run === 0 ? "true" : `ts > getvariable('last') - INTERVAL ${lacking[run - 1]} DAY`;
        const rows = `FROM usage WHERE ${since} AND ts <= getvariable('last') - INTERVAL ${days} DAY`;
        const byDay = `SELECT *, ts::DATE AS day ${rows}`;
        await db.run(
          `COPY (${byDay}) TO ${literal(join(scratch, `${run}`))} (FORMAT parquet, PARTITION_BY (day))`,
        );
      }
    });
    const costs: Measured[] = [];
    for (const run of lacking.keys()) {
      await rename(join(scratch, `${run}`), join(source, `${run}`));
      const args = ["run", "machines", "--source", source, "--out", out, "--verbose"];
      costs.push(await measure(process.execPath, [packagePath("dist", "cli", "bin.cjs"), ...args]));
    }
    const [served] = await withDatabase({ views: publishedTables(out) }, (db) =>
      readRows<object>(
        db,
        "SELECT count(DISTINCT machine_id)::INTEGER AS machines FROM machine_forecasts SEMI JOIN machine_peaks USING (machine_id) WHERE model = 'auto'",
      ),
    );
    const [full, ...updates] = costs.map(({ seconds, peakMb }) => ({
      seconds: rounded(seconds),
      peak_mb: peakMb,
    }));
    return { ...served, full, updates, speedup: rounded(full!.seconds / updates.at(-1)!.seconds) };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
