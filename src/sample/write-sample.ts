import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { publishFolder } from "./publish-folder.js";
import { resolveOptions, type SampleOptions, type SampleSettings } from "./sample-options.js";
import { simulate, TABLES, type Table } from "./simulate.js";
import { createTableWriter, type TableWriter, type WrittenFile } from "./table-writer.js";
import { PERIOD_US, WINDOW_START_US } from "./trace-time.js";

export interface SampleSummary {
  /** Of each table but machine_events, which is one file as Google's is. */
  parts: number;
  rows: Record<Table, number>;
  gzippedBytes: number;
}

type OnProgress = (done: number, total: number) => void;

/**
 * Writes a synthetic trace in the format of Google's clusterdata-2011-2 to a new or empty folder, whole or
 * not at all. The same options give the same rows. Progress counts five-minute periods of the trace.
 */
export async function writeSample(
  folder: string,
  options: SampleOptions,
  onProgress?: OnProgress,
): Promise<SampleSummary> {
  const settings = resolveOptions(options);
  return publishFolder(folder, (draft) => writeTables(draft, settings, onProgress));
}

async function writeTables(
  folder: string,
  settings: SampleSettings,
  onProgress?: OnProgress,
): Promise<SampleSummary> {
  const { parts, partS } = settings;
  for (const table of TABLES) await mkdir(join(folder, table));
  const writers = perTable((table): TableWriter => {
    return createTableWriter(folder, table, table === "machine_events" ? 1 : parts, partS);
  });
  const periodsUntil = (timeUs: number): number => Math.ceil((timeUs - WINDOW_START_US) / PERIOD_US);
  const files: WrittenFile[] = [];

  try {
    for (const reachedUs of simulate(settings, writers)) {
      for (const table of TABLES) await writers[table].flush();
      onProgress?.(periodsUntil(reachedUs), periodsUntil(settings.endUs));
    }
    for (const table of TABLES) {
      for (const file of await writers[table].finish()) files.push(file);
    }
  } finally {
    for (const table of TABLES) await writers[table].abandon();
  }

  await writeFile(
    join(folder, "SHA256SUM"),
    files.map(({ sha256, path }) => `${sha256} *${path}\n`).join(""),
  );
  return {
    parts,
    rows: perTable((table) => writers[table].rowCount),
    gzippedBytes: files.reduce((sum, file) => sum + file.bytes, 0),
  };
}

function perTable<T>(make: (table: Table) => T): Record<Table, T> {
  return Object.fromEntries(TABLES.map((table) => [table, make(table)])) as Record<Table, T>;
}
