// A synthetic trace with the counts of Google's whole one. `tracecast sample` would take four hours to write it.

import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { seededRandom } from "#dist/random.js";
import { publishFolder } from "#dist/sample/publish-folder.js";
import { resolveOptions } from "#dist/sample/sample-options.js";
import { simulate, type Table } from "#dist/sample/simulate.js";
import type { RowSink } from "#dist/sample/table-writer.js";
import { SECOND_US, WINDOW_START_US } from "#dist/sample/trace-time.js";
import { usageReadings } from "#dist/sample/usage-readings.js";
import { cachePath, install } from "./cache.js";

/** The sample is calibrated on the first day, which had fewer tasks than most. */
const SCALE = 1.5;
const [MACHINES, SERVICE_TASKS] = [12_500, 124_000];
const PART_S = 5011;

interface PartSink extends RowSink {
  finish(): void;
}

/** Returns the trace's folder, and writes it first if it is not in the cache. A part takes about 100 MB. */
export async function fullTrace(parts: number): Promise<string> {
  const folder = cachePath(`full-trace-${parts}`);
  if (existsSync(folder)) return folder;
  const settings = {
    ...resolveOptions({ days: (parts * PART_S) / 86_400, scale: SCALE, seed: 2011 }),
    machines: MACHINES / SCALE,
    serviceTasks: SERVICE_TASKS / SCALE,
  };
  const igzip = findIgzip();
  await publishFolder(folder, async (draft) => {
    const sinkFor = (table: Table, count: number): PartSink => partSink(join(draft, table), count, igzip);
    const sinks = {
      job_events: sinkFor("job_events", parts),
      machine_events: sinkFor("machine_events", 1),
      task_events: sinkFor("task_events", parts),
      task_usage: sinkFor("task_usage", parts),
    };
    let periods = 0;
    for (const reachedUs of simulate(settings, sinks, reusedReadings())) {
      const percent = Math.floor((100 * reachedUs) / settings.endUs);
      if (periods++ % 400 === 0) console.error(`Writing ${parts} parts to ${folder}: ${percent}%`);
    }
    for (const sink of Object.values(sinks)) sink.finish();
  });
  return folder;
}

/** Writes each part as text and then compresses it. Passing buffers to a stream would keep the collector busy. */
function partSink(folder: string, parts: number, igzip: string): PartSink {
  const fiveDigits = (count: number): string => String(count).padStart(5, "0");
  const path = (): string => join(folder, `part-${fiveDigits(part)}-of-${fiveDigits(parts)}.csv`);
  let [part, text] = [0, ""];
  mkdirSync(folder);

  function flush(): void {
    appendFileSync(path(), text);
    text = "";
  }
  function finish(): void {
    flush();
    execFileSync(igzip, ["-1", "--rm", path()]);
    part++;
  }
  return {
    add(timeUs, row) {
      while (part < parts - 1 && timeUs >= WINDOW_START_US + (part + 1) * PART_S * SECOND_US) finish();
      text += `${row}\n`;
      if (text.length > 60_000) flush();
    },
    finish,
  };
}

/** Draws each row's readings from a stock for its level of CPU and memory, too large for gzip to see it repeat. */
function reusedReadings(): typeof usageReadings {
  const STOCK = 256;
  const random = seededRandom(1, "stock");
  const stocks = new Map<number, string[]>();
  const level = (amount: number): number => Math.clz32(amount * 2 ** 24);
  return (cpuRate, memory, hasDiskTime) => {
    const key = (level(cpuRate) * 64 + level(memory)) * 2 + Number(hasDiskTime);
    const stock = stocks.get(key) ?? stocks.set(key, []).get(key)!;
    const place = Math.floor(random() * STOCK);
    stock[place] ??= usageReadings(cpuRate, memory, hasDiskTime, random);
    return stock[place];
  };
}

/** Intel's gzip, which is many times as fast as zlib. */
function findIgzip(): string {
  const prefix = cachePath("isa-l");
  const program = join(prefix, "bin", "igzip");
  if (!existsSync(program)) install(prefix, ["isa-l"], `copy igzip to ${program}`);
  return program;
}
