import { TracecastError } from "../errors.js";
import { outputDigest } from "../runner/lineage.js";
import type { Stage, StageStore, StoreContext, Unit } from "../runner/stage.js";
import { nextNumber, readEntries, storedFiles } from "../runner/store-entries.js";
import type { FinishedUnit } from "../runner/work.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";
import {
  machineActuals,
  machineForecasts,
  type SettingsOf,
  sameAs,
  seriesActuals,
  seriesForecasts,
} from "./store/made-with.js";
import {
  byPreference,
  type HistoryEntry,
  shownRuns,
  storeActuals,
  storeForecasts,
} from "./store/stored-history.js";

/** A stage whose output goes into the store. Its query is `sql/history/<name>.sql`. */
interface Kept {
  name: string;
  needs: string[];
  settingsOf: SettingsOf;
}

export interface History {
  forecasts: Kept;
  actuals: Kept;
  table: string;
  key: string[];
  scores: string;
}

export const SERIES_HISTORY: History = {
  forecasts: { name: "kept_forecasts", needs: ["forecasts", "capacity"], settingsOf: seriesForecasts },
  actuals: { name: "kept_actuals", needs: ["kept_forecasts", "folds"], settingsOf: seriesActuals },
  table: "forecast_history",
  key: ["input_end", "unique_id", "model", "step"],
  scores: "history_scores",
};

export const MACHINE_HISTORY: History = {
  forecasts: { name: "kept_machine_forecasts", needs: ["machine_forecasts"], settingsOf: machineForecasts },
  actuals: {
    name: "kept_machine_actuals",
    needs: ["kept_machine_forecasts", "machine_usage"],
    settingsOf: machineActuals,
  },
  table: "machine_forecast_history",
  key: ["input_end", "model", "metric", "machine_id", "horizon_s"],
  scores: "machine_history_scores",
};

export const HISTORIES = [SERIES_HISTORY, MACHINE_HISTORY];

/** Stores each run's forecasts and their actuals as those arrive, and scores the one against the other. */
export function historyStages(
  { forecasts, actuals, table, key, scores }: History,
  settings: Settings,
): Stage[] {
  const keptStage = ({ name, needs }: Kept): Stage =>
    sqlStage({ sql: [`history/${name}.sql`], needs, isInternal: true });
  const entriesOf = (store: string, { name }: Kept): HistoryEntry[] => readEntries(store, name);
  const [hasTodaysForecasts, hasTodaysActuals] = [forecasts, actuals].map(({ settingsOf }) =>
    sameAs(settings, settingsOf),
  );

  /** Saves the stage's one unit, unless that is what was stored last. */
  const saving =
    (
      kept: Kept,
      save: (
        unit: FinishedUnit,
        entries: HistoryEntry[],
        madeWith: object | null,
        context: StoreContext,
      ) => Promise<void>,
    ) =>
    (context: StoreContext): StageStore => ({
      async save([unit]) {
        const entries = entriesOf(context.store.folder, kept);
        const madeWith = (await context.areUpToDate(kept.needs)) ? kept.settingsOf(settings) : null;
        const about = { settings: madeWith, from: outputDigest([unit!]) };
        if (JSON.stringify(entries.at(-1)?.about) !== JSON.stringify(about))
          await save(unit!, entries, madeWith, context);
      },
    });

  return [
    {
      ...keptStage(forecasts),
      openStore: saving(forecasts, (unit, entries, madeWith, { store }) =>
        storeForecasts(store.folder, nextNumber(entries), unit, madeWith),
      ),
    },
    {
      ...reading(keptStage(actuals), (store) => ({ [forecasts.name]: entriesOf(store, forecasts) })),
      openStore: saving(actuals, (unit, entries, madeWith, { store, scratch }) => {
        const alike = entries.filter(({ about }) =>
          madeWith ? hasTodaysActuals!(about.settings) : !about.settings,
        );
        return storeActuals(store.folder, nextNumber(entries), unit, { settings: madeWith, alike, scratch });
      }),
    },
    reading(
      sqlStage({
        sql: ["history/known_actuals.sql", `history/${table}.sql`],
        needs: [forecasts.name, actuals.name],
        checks: { key },
      }),
      (store) => ({
        shown_forecasts: shownRuns(entriesOf(store, forecasts), hasTodaysForecasts!, settings.history.runs),
        stored_actuals: byPreference(entriesOf(store, actuals), hasTodaysActuals!),
      }),
    ),
    sqlStage({ sql: ["scores/macros.sql", `history/${scores}.sql`], needs: [table] }),
  ];
}

/** Has a stage read these entries of the store, as the datasets that they are listed under. */
function reading(stage: Stage, entriesIn: (store: string) => Record<string, HistoryEntry[]>): Stage {
  return {
    ...stage,
    async plan(inputs, store) {
      const stored: Unit["stored"] = {};
      for (const [dataset, entries] of Object.entries(entriesIn(store.folder))) {
        if (entries.length === 0)
          throw new TracecastError(
            "usage",
            `${stage.name} finds nothing in the store. Use --select +${stage.name}.`,
          );
        stored[dataset] = entries.flatMap((entry) => storedFiles(entry, entry.stage));
      }
      return (await stage.plan(inputs, store)).map((unit) => ({ ...unit, stored }));
    },
  };
}
