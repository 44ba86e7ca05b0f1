import { join } from "node:path";
import { TracecastError } from "../errors.js";
import type { Assignment, Datasets, Outcome, Unit } from "../runner/unit.js";
import {
  createView,
  type Database,
  readRows,
  readSql,
  withDatabase,
  writeParquet,
} from "../tables/database.js";
import { quotedIdentifier } from "../tables/duckdb.js";
import { namedInputs } from "../tables/named-inputs.js";
import { placeOf, type Query } from "../tables/query.js";

/** The inputs that a unit's queries name. */
export async function viewsOf(unit: Unit, inputs: Datasets): Promise<Datasets> {
  // Audits read the dataset that the variable `table` names.
  const audited = Object.entries(inputs).filter(([name]) => name === unit.settings.table);
  return { ...(await namedInputs(unit.queries, inputs)), ...Object.fromEntries(audited) };
}

/** A DuckDB in which the inputs that the unit's queries name are views, and its settings are variables. */
export async function withUnitDatabase<T>(
  assignment: Assignment,
  use: (db: Database) => Promise<T>,
): Promise<T> {
  const { unit, inputs, threads, memoryMb, scratch } = assignment;
  const views = await viewsOf(unit, inputs);
  return withDatabase(
    {
      views,
      variables: unit.settings,
      threads,
      memoryMb: Math.floor(memoryMb * (unit.memoryShare ?? 1)),
      scratch,
    },
    use,
  );
}

/** Runs queries in order, each as its kind says. `piece` numbers the files of a unit that writes in turns. */
export async function runQueries(
  db: Database,
  { unit, folder }: Assignment,
  queries = unit.queries,
  piece = 0,
): Promise<Required<Pick<Outcome, "rows" | "notices" | "warnings">>> {
  const rows: Record<string, number> = {};
  const [notices, warnings]: [string[], string[]] = [[], []];
  for (const query of queries.filter(({ kind }) => kind !== "read")) {
    const { kind, name } = query;
    const sql = readSql(db, query);
    if (kind === "macros") await db.run(sql);
    else if (kind === "view" || kind === "temporary")
      await db.run(`CREATE ${kind === "view" ? "VIEW" : "TABLE"} ${quotedIdentifier(name)} AS\n${sql}`);
    else if (kind === "table") {
      const file = join(folder, `${name}${piece ? `.${String(piece).padStart(6, "0")}` : ""}.parquet`);
      rows[name] = await writeParquet(
        db,
        query.text ? await withWholeSums(db, sql) : sql,
        file,
        unit.descriptions?.[name],
      );
      if (query !== queries.at(-1)) await createView(db, name, [file]);
    } else if (kind === "audit")
      await audit(db, query, sql, String(unit.settings.audited ?? unit.settings.table));
    else {
      const messages = (await readRows<{ message: string }>(db, sql)).map(({ message }) => message);
      if (kind === "refusal" && messages[0])
        throw new TracecastError("input", unit.source ? `${unit.source} ${messages[0]}.` : messages[0]);
      (kind === "warning" ? warnings : notices).push(...messages);
    }
  }
  return { rows, notices, warnings };
}

/** `sum` makes integers of 128 bits, which Parquet would round to doubles. */
async function withWholeSums(db: Database, sql: string): Promise<string> {
  const columns = await readRows<{ column_name: string; column_type: string }>(db, `DESCRIBE (${sql}\n)`);
  const sums = columns
    .filter(({ column_type }) => /^U?HUGEINT$/.test(column_type))
    .map(({ column_name }) => quotedIdentifier(column_name));
  return sums.length === 0
    ? sql
    : `SELECT * REPLACE (${sums.map((name) => `${name}::BIGINT AS ${name}`)}) FROM (${sql}\n)`;
}

async function audit(db: Database, { file }: Query, sql: string, table: string): Promise<void> {
  const [offence] = await readRows<{ total: bigint; example: string }>(
    db,
    `SELECT count(*) OVER () AS total, to_json(offender) AS example FROM (${sql}\n) AS offender LIMIT 1`,
  );
  if (!offence) return;
  throw new TracecastError(
    "stage",
    `${table} failed the audit ${placeOf(file)} and was not published. Offending rows: ${offence.total}, such as ${offence.example}.`,
  );
}
