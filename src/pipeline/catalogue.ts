// What each published table holds. It goes into the Parquet metadata, `tracecast tables`, views.sql and docs/tables.md.

import { ALERT_TABLES } from "../alerts/tables.js";
import { FLEET_TABLES } from "../demand/fleet-tables.js";
import { LOAD_TABLES } from "../demand/load-tables.js";
import { STRAGGLER_TABLES } from "../demand/straggler-tables.js";
import { JOB_TABLES } from "../demand/tables.js";
import { FORECAST_TABLES } from "../forecast/tables.js";
import { FORMATS } from "../formats/list.js";
import { INPUT_TABLES } from "../formats/tables.js";
import { PEAK_TABLES } from "../machines/peak-tables.js";
import { MACHINE_TABLES } from "../machines/tables.js";
import type { TableEntry } from "../runner/manifest.js";
import { outputsOf, type Stage } from "../runner/stage.js";
import { type ColumnDescription, CPU, MEMORY, type TableDescription } from "../tables/description.js";
import { headerOf } from "../tables/query.js";
import { glossaryEntry } from "./glossary.js";

export const CATALOGUE = {
  "Load, waits and waste": LOAD_TABLES,
  "Jobs and requests": JOB_TABLES,
  "Warnings of stragglers": STRAGGLER_TABLES,
  "Series and forecasts": FORECAST_TABLES,
  "Machines' peaks and sizes": { ...PEAK_TABLES, ...FLEET_TABLES },
  "Machine usage and forecasts": MACHINE_TABLES,
  Alerts: ALERT_TABLES,
  "The input": Object.assign({}, INPUT_TABLES, ...FORMATS.map(({ tables }) => tables)) as typeof INPUT_TABLES,
};

export const CATALOGUED = Object.values(CATALOGUE).flatMap(Object.keys);

export interface Described {
  table: string;
  grain: string;
  time?: string;
  columns: Record<string, Column>;
}

interface Column {
  unit: string;
  meaning: string;
}

const inUnits = ([unit, meaning]: ColumnDescription, units: Record<string, string>): Column => ({
  unit: unit.replace(CPU, units.cpu ?? CPU).replace(MEMORY, units.memory ?? MEMORY),
  meaning,
});

/** `units` are those of the input's `cpu` and `memory`, where its format fixes them. */
export function describeTable(table: string, units: Record<string, string> = {}): Described | undefined {
  const found: TableDescription | undefined = Object.values(CATALOGUE).find((group) =>
    Object.hasOwn(group, table),
  )?.[table];
  if (!found) return undefined;
  const columns = Object.entries(found.columns).map(([name, column]) => [name, inUnits(column, units)]);
  return { table, grain: found.grain, time: found.time, columns: Object.fromEntries(columns) };
}

/** Returns what the manifest says of a table of these stages. One outside the catalogue is described by its query. */
export function manifestEntries(stages: Stage[]): (table: string) => Omit<TableEntry, "stages"> {
  const queries = new Map(
    stages
      .toReversed()
      .flatMap(outputsOf)
      .map((query) => [query.name, query]),
  );
  return (table) => {
    const [query, described] = [queries.get(table), describeTable(table)];
    if (described) return { intermediate: false, grain: described.grain };
    return { intermediate: !query?.text, ...(query && headerOf(query)) };
  };
}

/** Of an intermediate table. */
export function describeColumn(
  table: string,
  column: string,
  units: Record<string, string> = {},
): Column | undefined {
  const found = glossaryEntry(table, column);
  return found && inUnits(found, units);
}
