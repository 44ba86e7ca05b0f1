import type { Mask } from "../alerts/pseudonyms.js";
import { type Database, readRows, readSql } from "../tables/database.js";

export interface StageLine {
  name: string;
  /** Null for a stage that was up to date. */
  elapsedMs: number | null;
  rows: number;
  notices: string[];
  warnings: string[];
  /** Its notices are about the data, not about the models. */
  isInput: boolean;
}

/** What the report knows beside the tables. */
export interface ReportFacts {
  source: string;
  synthetic: boolean;
  time_zone: string;
  /** The units of each resource that jobs ask for. Empty for a user's own series. */
  units: Record<string, string>;
  /** Those of capacity levels and of machines' upper bounds. */
  quantile: number;
  machine_quantile: number;
  /** The utilisation that counts as full. */
  full: number;
  reported_mape: Record<string, Record<string, number>>;
}

/** The rows of a query under `sql/report/`, or none if the pipeline lacks one of these tables. */
export type Read = <Row>(query: string, ...tables: string[]) => Promise<Row[]>;

export interface Context extends ReportFacts {
  read: Read;
}

export const readerOf =
  (db: Database, has: (tables: string[]) => boolean, mask: Mask): Read =>
  async <Row>(query: string, ...tables: string[]) =>
    has(tables) ? (await readRows<Row>(db, readSql(db, `report/${query}.sql`))).map(mask.row) : [];

/** `tables` are the views that `db` has. */
export async function openContext(
  db: Database,
  tables: string[],
  facts: ReportFacts,
  mask: Mask,
): Promise<Context> {
  const present = new Set(tables);
  await db.run(readSql(db, "report/macros.sql"));
  if (["series", "series_index", "forecasts"].every((name) => present.has(name))) {
    await db.run(readSql(db, "report/shown_series.sql"));
    present.add("shown");
  }
  return {
    ...facts,
    source: mask.text(facts.source),
    read: readerOf(db, (needed) => needed.every((name) => present.has(name)), mask),
  };
}
