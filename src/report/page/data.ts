// The page's datasets, each unpacked when it is first needed.

import { groupBy } from "../../group-by.js";
import type { Packed, Row } from "../packed.js";

export interface Data {
  kind?: string;
  /** All, or those of one key. */
  rows(key?: string): Row[];
  /** The query that gives those. */
  sql(key?: string): string;
}

export const ZONE = document.body.dataset.zone!;

const unpacked = new Map<string, Promise<Data>>();

async function unpack(id: string): Promise<Data> {
  const text = atob(document.getElementById(id)!.textContent!);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { names, runs, kind, sql }: Packed = await new Response(stream).json();
  const byKey = groupBy(runs, ([key]) => key);
  const rowsOf = ([key, columns]: Packed["runs"][number]): Row[] =>
    (columns[0] ?? [null]).map((_, index) => {
      const row: Row = kind ? { [kind]: key } : {};
      for (const [place, name] of names.entries()) row[name] = columns[place]![index]!;
      return row;
    });
  return {
    kind,
    rows: (key) => (key === undefined ? runs : (byKey.get(key) ?? [])).flatMap(rowsOf),
    sql: (key = "") =>
      sql.replace(/is_picked\((\w+)\)/g, (_, column) => `${column} = '${key.replaceAll("'", "''")}'`),
  };
}

export function dataOf(id: string): Promise<Data> {
  if (!unpacked.has(id)) unpacked.set(id, unpack(id));
  return unpacked.get(id)!;
}
