import { queryRows } from "./database.js";
import { type Query, sqlText, variablesRead } from "./query.js";

const namesByText = new Map<string, string[]>();

/** The names by which some SQL may read a table, in lower case. */
export async function tablesRead(sql: string): Promise<string[]> {
  const rows = await queryRows<{ name: string }>("tables/tables_read.sql", {
    variables: { sql },
    threads: 1,
  });
  return rows.map(({ name }) => name);
}

/** Those of the datasets that the queries read, by name or through their variable `files.NAME`. A view opens its files. */
export async function namedInputs(
  queries: Query[],
  datasets: Record<string, string[]>,
): Promise<Record<string, string[]>> {
  const names = new Set<string>();
  for (const { file } of Object.keys(datasets).length > 0
    ? queries.filter(({ kind }) => kind !== "macros")
    : []) {
    const text = sqlText(file);
    if (!namesByText.has(text)) namesByText.set(text, [...(await tablesRead(text)), ...variablesRead(text)]);
    for (const name of namesByText.get(text)!) names.add(name);
  }
  return Object.fromEntries(
    Object.entries(datasets).filter(([name]) => names.has(name) || names.has(`files.${name}`)),
  );
}
