import type { Mask } from "../alerts/pseudonyms.js";
import { type Database, readRows, readSql } from "../tables/database.js";
import type { Datasets } from "./datasets.js";

export interface StageLine {
  name: string;
  /** Null for a stage that was up to date. */
  elapsedMs: number | null;
  rows: number;
  notices: string[];
  warnings: string[];
}

/** What the report knows beside the tables. */
export type ReportFacts = {
  source: string;
  synthetic: boolean;
  time_zone: string;
  /** The units of each resource that jobs ask for. Empty for a user's own series. */
  units: Record<string, string>;
  /** That of capacity levels. */
  quantile: number;
  /** The utilisation that counts as full, and the shares of a machine that count as hot and idle. */
  full: number;
  hot: number;
  idle: number;
  bucket_s: number;
  metrics: string[];
  labels: { multiplier: number; centre: string; count_memory: boolean; min_peers: number };
  /** As JSON. */
  reported_mape: string;
  /** The only ones to show, of each kind that has any. */
  chosen: Record<"machine" | "series" | "job", string[]>;
};

/** The rows of a query under `sql/report/`, or none if the pipeline lacks one of these tables. */
export type Read = <Row>(query: string, ...tables: string[]) => Promise<Row[]>;

export interface Context extends ReportFacts {
  data: Datasets;
  has(...tables: string[]): boolean;
  /** About how many values the series, the groups or the machines may take. */
  room: number;
}

export const readerOf =
  (db: Database, has: (tables: string[]) => boolean, mask: Mask): Read =>
  async <Row>(query: string, ...tables: string[]) =>
    has(tables) ? (await readRows<Row>(db, readSql(db, `report/${query}.sql`))).map(mask.row) : [];
