import type { Table } from "apache-arrow";
import { type Backlog, backlogOf } from "../models/backlog.js";
import type { EventBucket } from "../models/events.js";
import { type History, plainHistory, versionedHistory } from "../models/history.js";
import { columnsOf, readNumbered } from "../tables/arrow.js";
import { type Database, readRows, readSql } from "../tables/database.js";
import { fileOf, type Query } from "../tables/query.js";
import type { Fold } from "./fold.js";

export interface Series {
  /** Its place among those of the unit. */
  number: number;
  unique_id: string;
  step_s: number;
  /** Its last bucket, in seconds since 1970. */
  last_s: number;
  /** The cycles of the calendar that its step allows. */
  seasons: number[];
  events: EventBucket[];
  /** By position through the horizon, in the order of `source.regressors`. */
  regressors: Float64Array[];
  folds: Fold[];
  /** As it stood at its last value. */
  history: History;
}

type SeriesRow = Omit<Series, "history" | "regressors"> & { length: number; measure: string | null };

function backlogFrom(rows: Table | undefined, measure: string | null): Backlog {
  const column = columnsOf(rows);
  return backlogOf(measure === "queued", {
    isRunning: column("is_running"),
    since: column("since"),
    started: column("started"),
    ended: column("ended"),
    limit: column("time_limit"),
    amount: column("amount"),
  });
}

function regressorsFrom(rows: Table | undefined, length: number): Float64Array[] {
  const [regressor, position, value] = ["regressor", "position", "value"].map(columnsOf(rows));
  const regressors: Float64Array[] = [];
  for (let row = 0; row < value!.length; row++) {
    regressors[regressor![row]!] ??= new Float64Array(length).fill(Number.NaN);
    regressors[regressor![row]!]![position![row]!] = value![row]!;
  }
  return regressors;
}

/** Brings a unit's series out of DuckDB, their values as Arrow record batches. */
export async function readSeries(db: Database, queries: Query[]): Promise<Series[]> {
  const versionsOf = await readNumbered(db, readSql(db, fileOf(queries, "read_versions")));
  const calendarOf = await readNumbered(db, readSql(db, fileOf(queries, "read_calendar")));
  const optional = (name: string): ReturnType<typeof readNumbered> | undefined =>
    queries.some((query) => query.name === name)
      ? readNumbered(db, readSql(db, fileOf(queries, name)))
      : undefined;
  const [cohortsOf, regressorsOf] = [await optional("read_cohorts"), await optional("read_regressors")];
  return (await readRows<SeriesRow>(db, readSql(db, fileOf(queries, "read_series")))).map(
    ({ length, measure, ...series }) => {
      const { number } = series;
      // Only the series of a log of jobs are.
      const isRevised = measure !== null;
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
      return {
        ...series,
        history: isRevised ? history : plainHistory(history.values, history.hourOfWeek),
        regressors: regressorsFrom(regressorsOf?.(number), history.hourOfWeek.length),
      };
    },
  );
}
