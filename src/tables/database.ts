import { existsSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection, DuckDBInstance as Instance } from "@duckdb/node-api";
import { DuckDBInstance, quotedIdentifier, quotedString } from "./duckdb.js";
import { placeOf, type Query, textOf, variablesOfQuery, variablesSet } from "./query.js";

export type Database = DuckDBConnection;

export interface DatabaseOptions {
  /** Parquet files by the name of the view that reads them. A name such as `files.x` is that of a variable that lists them. */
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
const idleInstances: { instance: Instance; settings: string[] }[] = [];

/** Opens a private in-memory database for the length of `use`. Its time zone is UTC on every machine. */
export async function withDatabase<T>(
  options: DatabaseOptions,
  use: (db: Database) => Promise<T>,
): Promise<T> {
  const { instance, settings: before } = idleInstances.pop() ?? {
    instance: await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" }),
  };
  const memoryMb = options.memoryMb ?? Math.floor((0.8 * totalmem()) / 1e6);
  const db = await instance.connect();
  const spill = options.scratch ? join(options.scratch, "spill") : "";
  const settings = [
    `SET temp_directory = ${literal(spill)}`,
    `SET threads = ${options.threads ?? availableParallelism()}`,
    `SET memory_limit = '${memoryMb}MB'`,
    "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'",
  ];
  let isReusable = false;
  try {
    await runAll(db, [
      // Each takes time, and setting the limit also hands free memory back to the system.
      ...settings.filter((setting) => !before?.includes(setting)),
      "ATTACH ':memory:' AS work; USE work",
      ...openingStatements(options, variablesOf(db)),
    ]);
    const result = await use(db);
    // An instance that has spilled cannot be pointed at another folder.
    const isSpent = options.runsUsersSql || existsSync(spill);
    isReusable = !isSpent && (await db.run("USE memory; DETACH work").then(Boolean, () => false));
    return result;
  } finally {
    db.closeSync();
    if (isReusable) idleInstances.push({ instance, settings });
    else instance.closeSync();
  }
}

const variableNames = new WeakMap<Database, Set<string>>();
const variablesOf = (db: Database): Set<string> =>
  variableNames.get(db) ?? variableNames.set(db, new Set()).get(db)!;

/** In one call. A statement with parameters takes three, which for a small unit is longer than its queries. */
async function runAll(db: Database, statements: string[]): Promise<void> {
  await db.run(statements.join(";\n"));
}

/** A list's items become text. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map((item) => literal(String(item)))}]::VARCHAR[]`;
  // A NUL would end the statement.
  if (typeof value === "string") return value.split("\0").map(quotedString).join(" || chr(0) || ");
  return typeof value === "number" && !Number.isSafeInteger(value)
    ? `'${value}'::DOUBLE`
    : String(value ?? null);
}

/** What gives a database these variables and views. The variables' names are added to `set`. */
export function openingStatements(
  { variables = {}, views = {} }: DatabaseOptions,
  set = new Set<string>(),
): string[] {
  return [
    ...assignments(set, variables),
    ...Object.entries(views).flatMap(([name, files]) => viewStatements(set, name, files)),
  ];
}

function assignments(set: Set<string>, variables: object, prefix = ""): string[] {
  return Object.entries(variables).flatMap(([key, value]: [string, unknown]) => {
    if (value?.constructor === Object) return assignments(set, value, `${prefix}${key}.`);
    set.add(prefix + key);
    const name = quotedIdentifier(prefix + key);
    // One that is not set reads as NULL too. An older DuckDB would make an integer of a NULL that is.
    return (value ?? null) === null ? `RESET VARIABLE ${name}` : `SET VARIABLE ${name} = ${literal(value)}`;
  });
}

export const setVariables = (db: Database, variables: object): Promise<void> =>
  runAll(db, assignments(variablesOf(db), variables));

/** DuckDB reads every path as a pattern. This one matches the file of that name and no other. */
export function literalPattern(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}

function viewStatements(set: Set<string>, name: string, files: string[]): string[] {
  const patterns = files.map(literalPattern);
  if (name.startsWith("files.")) return assignments(set, { [name]: patterns });
  return [
    `CREATE VIEW ${quotedIdentifier(name)} AS FROM read_parquet([${patterns.map(literal)}], hive_partitioning = false)`,
  ];
}

export const createView = (db: Database, name: string, files: string[]): Promise<void> =>
  runAll(db, viewStatements(variablesOf(db), name, files));

/** The text of a query or a file under `sql/`, to run now. DuckDB would take a variable that nobody has set for NULL. */
export function readSql(db: Database, given: Query | string): string {
  const query = typeof given === "string" ? { file: given } : given;
  const text = textOf(query);
  for (const name of variablesSet(text)) variablesOf(db).add(name);
  const unset = variablesOfQuery({ ...query, text }).find((name) => !variablesOf(db).has(name));
  if (unset !== undefined)
    throw new Error(`${placeOf(query.file)} reads the variable ${unset}, which is no setting and is not set`);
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
  const metadata = quotedString(description ?? JSON.stringify({ intermediate: true, columns: {} }));
  // An intermediate table is worth writing faster, and a little larger.
  const speed = description === undefined ? ", COMPRESSION_LEVEL 1, DICTIONARY_SIZE_LIMIT 4096" : "";
  const options = `FORMAT parquet, COMPRESSION zstd, KV_METADATA {tracecast: ${metadata}}${speed}`;
  return (await db.run(`COPY (${sql}\n) TO ${literal(path)} (${options})`)).rowsChanged;
}
