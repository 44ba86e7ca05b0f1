import { TracecastError } from "../errors.js";
import { outputDigest } from "../runner/lineage.js";
import type { Stage, StoreContext } from "../runner/stage.js";
import { nextNumber, readEntries, storedFiles } from "../runner/store-entries.js";
import type { FinishedUnit, Unit } from "../runner/unit.js";
import { sqlStage, withUnits } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { METRICS } from "./forecast-stages.js";
import {
  byPreference,
  type HistoryEntry,
  KNOWN_ACTUALS,
  shownRuns,
  storeActuals,
  storeForecasts,
} from "./stored-history.js";

/** A stage whose output goes into the store. */
interface Kept {
  name: string;
  needs: string[];
}

export interface ForecastHistory {
  /** Under `sql/`, with a query for each of the four stages. */
  folder: string;
  forecasts: Kept;
  actuals: Kept;
  table: string;
  key: string[];
  scores: string;
}

/** Those of today's settings that a kind of entry depends on, and whether an entry's are the same. */
export interface MadeWith {
  settings: object;
  isTodays(stored: object | null): boolean;
}

export const SERIES_HISTORY: ForecastHistory = {
  folder: "forecast/history",
  forecasts: { name: "kept_forecasts", needs: ["forecasts", "capacity", "series_index"] },
  actuals: { name: "kept_actuals", needs: ["kept_forecasts", "actuals"] },
  table: "forecast_history",
  key: ["input_end", "unique_id", "model", "step"],
  scores: "history_scores",
};

type Save = (
  unit: FinishedUnit,
  entries: HistoryEntry[],
  settings: object | null,
  context: StoreContext,
) => Promise<void>;

/** Stores each run's forecasts and their actuals as those arrive, and scores the newest `runs` of them. */
export function historyStages(
  history: ForecastHistory,
  today: Record<"forecasts" | "actuals", MadeWith>,
  runs: number,
): Stage[] {
  const { forecasts, actuals, table, key, scores } = history;
  const sql = queriesIn(history.folder);
  const entriesOf = (store: string, { name }: Kept): HistoryEntry[] => readEntries(store, name);

  /** Its one unit is saved, unless that is what was stored last. */
  function keptStage(kept: Kept, madeWith: MadeWith, save: Save): Stage {
    return {
      ...sqlStage({ queries: [sql.table(kept.name)], needs: kept.needs, isInternal: true }),
      openStore: (context) => ({
        async save([unit]) {
          const entries = entriesOf(context.store.folder, kept);
          const settings = (await context.areUpToDate(kept.needs)) ? madeWith.settings : null;
          const about = { settings, from: outputDigest([unit!]) };
          if (JSON.stringify(entries.at(-1)?.about) !== JSON.stringify(about))
            await save(unit!, entries, settings, context);
        },
      }),
    };
  }

  const keptActuals = keptStage(actuals, today.actuals, (unit, entries, settings, { store, scratch }) => {
    const alike = entries.filter(({ about }) =>
      settings ? today.actuals.isTodays(about.settings) : !about.settings,
    );
    return storeActuals(store.folder, nextNumber(entries), unit, { settings, alike, scratch });
  });
  const shown = sqlStage({
    queries: [KNOWN_ACTUALS, sql.table(table)],
    needs: [forecasts.name, actuals.name],
    key,
  });
  return [
    keptStage(forecasts, today.forecasts, (unit, entries, settings, { store }) =>
      storeForecasts(store.folder, nextNumber(entries), unit, settings),
    ),
    reading(keptActuals, (store) => ({ [forecasts.name]: entriesOf(store, forecasts) })),
    reading(shown, (store) => ({
      shown_forecasts: shownRuns(entriesOf(store, forecasts), today.forecasts.isTodays, runs),
      stored_actuals: byPreference(entriesOf(store, actuals), today.actuals.isTodays),
    })),
    sqlStage({ queries: [...METRICS, sql.table(scores)], needs: [table] }),
  ];
}

/** Has a stage read these entries of the store, as the datasets that they are listed under. */
function reading(stage: Stage, entriesIn: (store: string) => Record<string, HistoryEntry[]>): Stage {
  return withUnits(stage, (unit, store) => {
    const stored: Unit["stored"] = {};
    for (const [dataset, entries] of Object.entries(entriesIn(store))) {
      if (entries.length === 0)
        throw new TracecastError(
          "usage",
          `${stage.name} finds nothing in the store. Use --select +${stage.name}.`,
        );
      stored[dataset] = entries.flatMap((entry) => storedFiles(entry, entry.stage));
    }
    return { ...unit, stored };
  });
}
