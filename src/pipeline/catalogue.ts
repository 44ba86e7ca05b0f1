// What each published table holds. It goes into the Parquet metadata, `tracecast tables`, views.sql and docs/tables.md.

import { LOAD_TABLES } from "../demand/load-tables.js";
import { JOB_TABLES } from "../demand/tables.js";
import { FORECAST_TABLES } from "../forecast/tables.js";
import { FORMATS } from "../formats/list.js";
import { INPUT_TABLES } from "../formats/tables.js";
import { MACHINE_TABLES } from "../machines/tables.js";
import { CPU, MEMORY, type TableDescription } from "../tables/description.js";

export const CATALOGUE = {
  "Load, waits and waste": LOAD_TABLES,
  "Jobs and requests": JOB_TABLES,
  "Series and forecasts": FORECAST_TABLES,
  "Machine usage and forecasts": MACHINE_TABLES,
  "The input": Object.assign({}, INPUT_TABLES, ...FORMATS.map(({ tables }) => tables)) as typeof INPUT_TABLES,
};

export interface Described {
  table: string;
  grain: string;
  time?: string;
  columns: Record<string, { unit: string; meaning: string }>;
}

/** `units` are those of the input's `cpu` and `memory`, where its format fixes them. */
export function describeTable(table: string, units: Record<string, string> = {}): Described | undefined {
  const found: TableDescription | undefined = Object.values(CATALOGUE).find((group) =>
    Object.hasOwn(group, table),
  )?.[table];
  if (!found) return undefined;
  const columns = Object.entries(found.columns).map(([name, [unit, meaning]]) => [
    name,
    { unit: unit.replace(CPU, units.cpu ?? CPU).replace(MEMORY, units.memory ?? MEMORY), meaning },
  ]);
  return { table, grain: found.grain, time: found.time, columns: Object.fromEntries(columns) };
}
