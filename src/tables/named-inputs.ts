import { queryRows } from "./database.js";
import { type Query, textOf, variablesRead } from "./query.js";

const namesByText = new Map<string, Set<string>>();

/** The names by which some SQL may read a table, in lower case. */
export async function tablesRead(...texts: string[]): Promise<string[]> {
  const rows = await queryRows<{ name: string }>("tables/tables_read.sql", {
    variables: { texts },
    threads: 1,
  });
  return rows.map(({ name }) => name);
}

/** Those of the datasets that the queries read, by name or through their variable `files.NAME`. A view opens its files. */
export async function namedInputs(
  queries: Query[],
  datasets: Record<string, string[]>,
): Promise<Record<string, string[]>> {
  if (Object.keys(datasets).length === 0) return {};
  const texts = queries.map(textOf);
  const whole = texts.join("\n");
  if (!namesByText.has(whole))
    namesByText.set(whole, new Set([...(await tablesRead(...texts)), ...variablesRead(whole)]));
  const names = namesByText.get(whole)!;
  const both = Object.entries(datasets).flatMap(([name, files]) =>
    [name, `files.${name}`].map((key) => [key, files] as const),
  );
  return Object.fromEntries(both.filter(([name]) => names.has(name)));
}
