import { existsSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection, DuckDBValue, DuckDBInstance as Instance } from "@duckdb/node-api";
import { DuckDBInstance, LIST, listValue, quotedIdentifier, quotedString, VARCHAR } from "./duckdb.js";
import { sqlText, variablesRead, variablesSet } from "./query.js";

export type Database = DuckDBConnection;

export interface DatabaseOptions {
  /** Parquet files by the name of the view that reads them. */
  views?: Record<string, string[]>;
  /** Values for `getvariable('name')`. A nested object's keys are joined with dots. */
  variables?: object;
  threads?: number;
  memoryMb?: number;
  /** Where DuckDB may spill. Without it, DuckDB keeps to memory. */
  scratch?: string;
  /** A user's SQL may set or attach anything, so its instance serves no other use. */
  runsUsersSql?: boolean;
}

/** Starting DuckDB takes longer than most small queries, so an instance serves one use after another. */
const idleInstances: { instance: Instance; memoryMb?: number }[] = [];

/** Opens a private in-memory database for the length of `use`. Its time zone is UTC on every machine. */
export async function withDatabase<T>(
  options: DatabaseOptions,
  use: (db: Database) => Promise<T>,
): Promise<T> {
  const { instance, memoryMb: lastMemoryMb } = idleInstances.pop() ?? {
    instance: await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" }),
  };
  const memoryMb = options.memoryMb ?? Math.floor((0.8 * totalmem()) / 1e6);
  const db = await instance.connect();
  const spill = options.scratch ? join(options.scratch, "spill") : "";
  let isReusable = false;
  try {
    await db.run("SET temp_directory = $1", [spill]);
    await db.run("SET threads = $1", [options.threads ?? availableParallelism()]);
    // Setting the limit hands free memory back to the system, and the next unit of a stage would only take it again.
    if (memoryMb !== lastMemoryMb) await db.run("SET memory_limit = $1", [`${memoryMb}MB`]);
    await db.run("SET TimeZone = 'UTC'; SET Calendar = 'gregorian'; ATTACH ':memory:' AS work; USE work");
    await setVariables(db, options.variables ?? {});
    for (const [name, files] of Object.entries(options.views ?? {})) await createView(db, name, files);
    const result = await use(db);
    // An instance that has spilled cannot be pointed at another folder.
    const isSpent = options.runsUsersSql || existsSync(spill);
    isReusable = !isSpent && (await db.run("USE memory; DETACH work").then(Boolean, () => false));
    return result;
  } finally {
    db.closeSync();
    if (isReusable) idleInstances.push({ instance, memoryMb });
    else instance.closeSync();
  }
}

const variableNames = new WeakMap<Database, Set<string>>();
const variablesOf = (db: Database): Set<string> =>
  variableNames.get(db) ?? variableNames.set(db, new Set()).get(db)!;

export async function setVariables(db: Database, variables: object, prefix = ""): Promise<void> {
  for (const [key, value] of Object.entries(variables) as [string, unknown][]) {
    const statement = `SET VARIABLE ${quotedIdentifier(prefix + key)} = $1`;
    variablesOf(db).add(prefix + key);
    if (Array.isArray(value)) await db.run(statement, [listValue(value.map(String))], [LIST(VARCHAR)]);
    else if (typeof value === "object" && value?.constructor === Object)
      await setVariables(db, value, `${prefix}${key}.`);
    else await db.run(statement, [value as DuckDBValue]);
  }
}

/** DuckDB reads every path as a pattern. This one matches the file of that name and no other. */
export function literalPattern(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}

export async function createView(db: Database, name: string, files: string[]): Promise<void> {
  await setVariables(db, { [`files.${name}`]: files.map(literalPattern) });
  const list = `getvariable('files.${name.replaceAll("'", "''")}')`;
  await db.run(
    `CREATE VIEW ${quotedIdentifier(name)} AS FROM read_parquet(${list}, hive_partitioning = false)`,
  );
}

/** The text of a file under `sql/`, to run now. DuckDB would take a variable that nobody has set for NULL. */
export function readSql(db: Database, file: string): string {
  const text = sqlText(file);
  for (const name of variablesSet(text)) variablesOf(db).add(name);
  const unset = variablesRead(text).find((name) => !variablesOf(db).has(name));
  if (unset !== undefined)
    throw new Error(`sql/${file} reads the variable ${unset}, which is no setting and is not set`);
  return text;
}

/** The rows of a small result. The query has to cast to types that JavaScript holds exactly. */
export async function readRows<Row>(db: Database, sql: string): Promise<Row[]> {
  return (await db.runAndReadAll(sql)).getRowObjectsJS() as Row[];
}

/** The rows of a file under `sql/`, in a database of their own. */
export function queryRows<Row>(file: string, options: DatabaseOptions): Promise<Row[]> {
  return withDatabase(options, (db) => readRows<Row>(db, readSql(db, file)));
}

/** Returns the number of rows. `description` goes into the file's metadata, under the key `tracecast`. */
export async function writeParquet(
  db: Database,
  sql: string,
  path: string,
  description?: string,
): Promise<number> {
  // A dataset that only other stages read is worth writing faster, and a little larger.
  const options =
    description === undefined
      ? ", COMPRESSION_LEVEL 1, DICTIONARY_SIZE_LIMIT 4096"
      : `, KV_METADATA {tracecast: ${quotedString(description)}}`;
  return (await db.run(`COPY (\n${sql}\n) TO $1 (FORMAT parquet, COMPRESSION zstd${options})`, [path]))
    .rowsChanged;
}
