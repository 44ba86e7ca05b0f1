import type { Table } from "apache-arrow";
import { type Backlog, backlogOf } from "../models/backlog.js";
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

type SeriesRow = Omit<Series, "history"> & { number: number; length: number; measure: string | null };

function backlogFrom(rows: Table | undefined, measure: string | null): Backlog {
  const column = (name: string): ArrayLike<number> => rows?.getChild(name)?.toArray() ?? [];
  return backlogOf(measure === "queued", {
    isRunning: column("is_running"),
    since: column("since"),
    started: column("started"),
    ended: column("ended"),
    limit: column("time_limit"),
    amount: column("amount"),
  });
}

/** Brings a unit's series out of DuckDB, their values as Arrow record batches. */
export async function readSeries(db: Database, queries: Query[]): Promise<Series[]> {
  const versionsOf = await readNumbered(db, readSql(db, fileOf(queries, "read_versions")));
  const calendarOf = await readNumbered(db, readSql(db, fileOf(queries, "read_calendar")));
  const cohorts = queries.find(({ name }) => name === "read_cohorts");
  const cohortsOf = cohorts && (await readNumbered(db, readSql(db, cohorts.file)));
  return (await readRows<SeriesRow>(db, readSql(db, fileOf(queries, "read_series")))).map(
    ({ number, length, measure, ...series }) => {
      const versions = versionsOf(number)!;
      const history = versionedHistory(
        {
          position: versions.getChild("position")!.toArray(),
          knownFrom: versions.getChild("known_from")!.toArray(),
          y: versions.getChild("y")!.toArray(),
        },
        calendarOf(number)!.getChild("hour_of_week")!.toArray(),
        length,
        cohortsOf && backlogFrom(cohortsOf(number), measure),
      );
      return { ...series, history };
    },
  );
}
