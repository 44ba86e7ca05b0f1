import { type History, versionedHistory } from "../models/history.js";
import { readNumbered } from "../tables/arrow.js";
import { type Database, readRows, readSql } from "../tables/database.js";
import { fileOf, type Query } from "../tables/query.js";
import type { Fold } from "./fold.js";

export interface Series {
  unique_id: string;
  step_s: number;
  /** Its last bucket, in seconds since 1970. */
  last_s: number;
  seasons: number[];
  folds: Fold[];
  /** As it stood at its last value. */
  history: History;
}

type SeriesRow = Omit<Series, "history"> & { number: number; length: number };

/** Brings a unit's series out of DuckDB, their values as Arrow record batches. */
export async function readSeries(db: Database, queries: Query[]): Promise<Series[]> {
  const versionsOf = await readNumbered(db, readSql(db, fileOf(queries, "read_versions")));
  const calendarOf = await readNumbered(db, readSql(db, fileOf(queries, "read_calendar")));
  return (await readRows<SeriesRow>(db, readSql(db, fileOf(queries, "read_series")))).map(
    ({ number, length, ...series }) => {
      const versions = versionsOf(number)!;
      const history = versionedHistory(
        {
          position: versions.getChild("position")!.toArray(),
          knownFrom: versions.getChild("known_from")!.toArray(),
          y: versions.getChild("y")!.toArray(),
        },
        calendarOf(number)!.getChild("hour_of_week")!.toArray(),
        length,
      );
      return { ...series, history };
    },
  );
}
