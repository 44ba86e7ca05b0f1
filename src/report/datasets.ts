// The queries behind the page's charts and tables. Each stands alone on the published tables, so the page can show it.

import { existsSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type Mask, NO_MASK } from "../alerts/pseudonyms.js";
import { packagePath } from "../package-root.js";
import { type Database, literal, readRows } from "../tables/database.js";
import { tablesRead } from "../tables/named-inputs.js";
import { sqlText } from "../tables/query.js";
import { type Content, html } from "./html.js";
import type { Packed, Row, Value } from "./packed.js";

export interface Dataset {
  rows: Row[];
  sql: string;
  kind?: string;
}

export interface Wanted {
  /** The dataset that lists what a reader can pick. Its first column is named after that kind, and so is the query's. */
  of?: Dataset;
  /** Only for so many of those. */
  first?: number;
  /** For `getvariable`, beside the report's facts. */
  variables?: Record<string, unknown>;
  /** Significant digits. */
  digits?: number;
}

export interface Datasets {
  /** Runs a query under `sql/report/`. It has no rows if the pipeline lacks a table that it reads. */
  query(file: string, wanted?: Wanted): Promise<Dataset>;
  /** Makes a dataset of what can be picked, with a `label` and any other texts for each. */
  items(found: Dataset, more: (row: Row) => Row): Dataset;
  /** Puts a dataset into the page, and returns its name there. */
  embed(dataset: Dataset): string;
  scripts(): Content;
}

/** A log may give a name of any length. */
const LONGEST_TEXT = 500;

const MASKED = "-- In place of a pseudonym, put its name from the table pseudonyms.\n";

function plain(value: unknown, digits: number): Value {
  if (value instanceof Date) return value.getTime() / 1000;
  if (typeof value === "bigint") return Number(value);
  if (typeof value === "string")
    return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value;
  if (typeof value !== "number") return value as Value;
  // Whole digits are kept, so that hours and seconds read as in the tables.
  return !Number.isFinite(value)
    ? null
    : Math.abs(value) >= 10 ** digits
      ? Math.round(value)
      : Number(value.toPrecision(digits));
}

function pack({ rows, kind, sql }: Dataset): Packed {
  const names = Object.keys(rows[0] ?? {}).filter((name) => name !== kind);
  const runs: Packed["runs"] = [];
  for (const row of rows) {
    const key = kind ? String(row[kind]) : "";
    if (runs.at(-1)?.[0] !== key) runs.push([key, names.map(() => [])]);
    for (const [index, column] of runs.at(-1)![1].entries()) column.push(row[names[index]!] ?? null);
  }
  // Only a chart shows its query, and that of a list may name the machines or series that were asked for.
  return { names, runs, kind, sql: names.includes("label") && !sql.includes("is_picked") ? "" : sql };
}

/** `tables` are the views that `db` has. */
export function openDatasets(db: Database, tables: Set<string>, facts: object, mask: Mask): Datasets {
  const embedded = new Map<Dataset, string>();

  function standalone(file: string, variables: object): string {
    const given = (name: string): unknown =>
      name.split(".").reduce((section, key) => (section as Record<string, unknown>)[key], {
        ...facts,
        ...variables,
      } as unknown);
    return sqlText(`report/${file}.sql`)
      .replace(/^--.*\n/gm, "")
      .replace(/query_table\(getvariable\('(\w+)'\)\)/g, (_, name: string) => String(given(name)))
      .replace(/getvariable\('([^']+)'\)/g, (_, name: string) => literal(given(name)))
      .trim();
  }

  /** With an empty table for each that it can do without, or undefined if it lacks another. */
  async function runnable(sql: string): Promise<string | undefined> {
    const own = [...sql.matchAll(/^(?:WITH )?(\w+) AS (?:MATERIALIZED )?\(/gm)].map(([, name]) => name);
    const missing = (await tablesRead(sql))
      .filter((table) => !tables.has(table) && !own.includes(table))
      .sort();
    if (!missing.every((table) => existsSync(packagePath("sql", "report", "absent", `${table}.sql`))))
      return undefined;
    const empty = missing.map((table) => `${table} AS (${standalone(`absent/${table}`, {})})`).join(",\n");
    return !empty
      ? sql
      : sql.startsWith("WITH ")
        ? `WITH ${empty},\n\n${sql.slice(5)}`
        : `WITH ${empty}\n\n${sql}`;
  }

  return {
    async query(file, { of, first, variables = {}, digits = 6 } = {}) {
      const sql = of?.rows.length === 0 ? undefined : await runnable(standalone(file, variables));
      const dataset: Dataset = { rows: [], sql: `${mask === NO_MASK ? "" : MASKED}${sql}`, kind: of?.kind };
      if (!sql) return dataset;
      if (of)
        await db.run(
          `CREATE OR REPLACE TABLE picked AS SELECT #1 AS picked_key FROM (${of.sql}\n) ${first ? `LIMIT ${first}` : ""};
          CREATE OR REPLACE MACRO is_picked(its_key) AS its_key IN (FROM picked)`,
        );
      dataset.rows = (await readRows<Record<string, unknown>>(db, sql)).map((row) => {
        const shown = mask.row(row);
        for (const column in shown) shown[column] = plain(shown[column], digits);
        return shown as Row;
      });
      return dataset;
    },
    items: (found, more) => ({
      ...found,
      kind: Object.keys(found.rows[0] ?? {})[0],
      rows: found.rows.map((row) => ({ ...row, ...more(row) })),
    }),
    embed(dataset) {
      if (!embedded.has(dataset)) embedded.set(dataset, `data-${embedded.size}`);
      return embedded.get(dataset)!;
    },
    scripts: () =>
      [...embedded].map(([dataset, id]) => {
        const json = JSON.stringify(pack(dataset));
        return html`<script type="application/gzip" id="${id}">${gzipSync(json).toString("base64")}</script>\n`;
      }),
  };
}
