// Plain copies of one build's tables.

import {
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import { requestUnits } from "../formats/list.js";
import { modeAllowedBy } from "../runner/folder-mode.js";
import { jsonText } from "../runner/json-file.js";
import { type Database, literal, withDatabase, writeParquet } from "../tables/database.js";
import { quotedIdentifier, quotedString } from "../tables/duckdb.js";
import { asPlainText, FORMULA, HARMLESS } from "../tables/formulas.js";
import { describeTable } from "./catalogue.js";
import type { Output } from "./output.js";

export type ExportFormat = "parquet" | "csv" | "json";

/** Writes a file for each table into a new or empty folder. It appears whole or not at all, and no more open than `out`. */
export async function exportTables(
  out: string,
  output: Output,
  tables: string[],
  { folder: given, format }: { folder: string; format: ExportFormat },
): Promise<void> {
  const folder = existsSync(given) ? realpathSync(given) : resolve(given);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found && (!found.isDirectory() || readdirSync(folder).length > 0))
    throw new TracecastError(
      "usage",
      `${given} exists and is not an empty folder. An export replaces nothing: name a new one.`,
    );
  let aside: string | undefined;
  try {
    mkdirSync(dirname(folder), { recursive: true });
    aside = mkdtempSync(found ? join(folder, ".export-") : join(dirname(folder), `.${basename(folder)}-`));
    for (const table of tables) await writeTable(output, table, join(aside, `${table}.${format}`), format);
    writeFileSync(join(aside, "manifest.json"), jsonText(manifestOf(output, tables)));
    // A folder that the user made keeps its mode, and may be a shell's working folder.
    if (found) for (const name of readdirSync(aside)) renameSync(join(aside, name), join(folder, name));
    else {
      chmodSync(
        aside,
        0o755 & ~process.umask() & modeAllowedBy(realpathSync(out), realpathSync(aside), statSync(aside).gid),
      );
      renameSync(aside, folder);
    }
  } catch (error) {
    throw new TracecastError("stage", `Cannot export to ${given}: ${messageOf(error).split("\n")[0]}`);
  } finally {
    if (aside) rmSync(aside, { recursive: true, force: true });
  }
}

async function writeTable(output: Output, table: string, path: string, format: ExportFormat): Promise<void> {
  const files = output.views[table]!;
  if (format === "parquet" && files.length === 1)
    return copyFile(files[0]!, path, constants.COPYFILE_FICLONE);
  const settings = output.settingsOf(table);
  const described = output.entries[table]?.intermediate
    ? undefined
    : (describeTable(table, settings && requestUnits(settings.source)) ?? { table, columns: {} });
  await withDatabase({ views: { exported: files } }, async (db) => {
    if (format === "csv") await writeCsv(db, path);
    else if (format === "json") await db.run(`COPY exported TO ${literal(path)} (FORMAT json, ARRAY)`);
    else await writeParquet(db, "FROM exported", path, described && JSON.stringify(described));
  });
}

async function writeCsv(db: Database, path: string): Promise<void> {
  const result = await db.run("FROM exported LIMIT 0");
  const columns = result.columnNames().map((name, index) => {
    const column = quotedIdentifier(name);
    const isFormula = `regexp_matches(${column}, ${quotedString(FORMULA)}) AND NOT regexp_matches(${column}, ${quotedString(HARMLESS)})`;
    const isText = String(result.columnType(index)) === "VARCHAR";
    return `${isText ? `CASE WHEN ${isFormula} THEN chr(39) || ${column} ELSE ${column} END` : column} AS ${quotedIdentifier(asPlainText(name))}`;
  });
  await db.run(`COPY (SELECT ${columns.join(", ")} FROM exported) TO ${literal(path)} (FORMAT csv, HEADER)`);
}

function manifestOf({ build, entries, behind }: Output, tables: string[]): object {
  const only = (byTable: object): object =>
    Object.fromEntries(Object.entries(byTable).filter(([name]) => tables.includes(name)));
  const { published_at, from_good_run, kind, settings } = build ?? {};
  return { published_at, from_good_run, kind, settings, behind: only(behind), tables: only(entries) };
}
