import { type Database, readRows, readSql } from "../tables/database.js";
import type { Query } from "../tables/query.js";
import type { Fold } from "./fold.js";
import type { Series } from "./read-series.js";

/** What a global model learned from a panel, and where in the output folder that is saved. */
interface PooledFit {
  state: unknown;
  /** How many series it had. */
  panel: number;
  path: string;
}

interface Row {
  model: string;
  path: string;
  state: string;
  panel: number;
  /** The unit's series, by number, with their folds. */
  serves: { number: number; fold: string }[];
}

/** Looks up the fit that serves a fold of one of a unit's series. There is none for a fold earlier than all fits. */
export async function readPooledFits(
  db: Database,
  queries: Query[],
): Promise<(model: string, series: Series, fold: Fold) => PooledFit | undefined> {
  const query = queries.find(({ name }) => name === "read_pooled_fits");
  const fits = new Map<string, PooledFit>();
  for (const { model, path, state, panel, serves } of query
    ? await readRows<Row>(db, readSql(db, query))
    : []) {
    const fit = { path, panel, state: JSON.parse(state) };
    for (const { number, fold } of serves) fits.set([model, number, fold].join(), fit);
  }
  return (model, { number }, { name }) => fits.get([model, number, name].join());
}
