import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { queryTables } from "#dist/api.js";
import { type Figures, median, rounded } from "./benchmark.js";
import { realFile } from "./real-file.js";
import { timeRun } from "./timed-run.js";

const DAY_S = 86_400;
const NIGHTS = 61;
/** Days of the log before the first night. */
const FIRST_DAY = 30;

/** Replays two months of KTH's log with the default settings, and counts the alerts that begin. */
export async function benchmarkAlerts(): Promise<Figures> {
  const lines = gunzipSync(await readFile(realFile("swf/KTH-SP2.swf.gz")))
    .toString()
    .split("\n");
  const folder = await mkdtemp(join(tmpdir(), "tracecast-alerts-"));
  const [source, out] = [join(folder, "kth.swf"), join(folder, "out")];
  const began = new Map<string, string>();
  const seconds: number[] = [];
  try {
    for (let day = FIRST_DAY; day < FIRST_DAY + NIGHTS; day++) {
      const known = lines.filter(
        (line) => line.startsWith(";") || Number(line.trim().split(/\s+/)[1]) < day * DAY_S,
      );
      await writeFile(source, `${known.join("\n")}\n`);
      seconds.push(timeRun("swf", source, out, ["--quiet", "--set", "alerts.send=[stdout]"]).seconds);
      for (const { rule, subject, since } of await queryTables(out, "FROM alerts"))
        began.set(`${rule} ${subject} ${since}`, rule);
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  // There is no peer, so the first run stands in for one.
  return {
    speedup: rounded(seconds[0]! / median(seconds)),
    nights: NIGHTS,
    alerts: [...began.values()],
    night_s: rounded(median(seconds)),
  };
}
