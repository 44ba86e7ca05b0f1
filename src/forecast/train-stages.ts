import { TracecastError } from "../errors.js";
import { groupBy } from "../group-by.js";
import { MODELS, modelsWhere } from "../models/catalogue.js";
import type { Stage } from "../runner/stage.js";
import type { Unit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import { suggestion } from "../suggest.js";
import type { Query } from "../tables/query.js";
import {
  COHORTS,
  modelUnits,
  POOLED_FITS,
  PREDICTIONS,
  REGRESSORS,
  readTrainedSeries,
  requireEnoughHistory,
  SERIES_READS,
  type SeriesEntry,
  type SeriesKinds,
  seriesFor,
  sql,
  UNIT_CYCLES,
} from "./model-units.js";
import { pooledStage, TRAIN_POOLED } from "./pooled-stage.js";
import { CLASSES, type ForecastSettings } from "./settings.js";

/** The stage that trains every model but IGRU-SD's two networks. */
export const TRAIN_OTHERS = "train_others";
export const TRAIN_STAGES = [...CLASSES.map((part) => `train_${part}`), TRAIN_OTHERS];

/** What any unit writes that fits or applies a model, and what only a training does. */
export const FITTED = [PREDICTIONS, sql.table("unit_fits")];
const TRAINED = [...FITTED, sql.table("training/unit_losses")];
const TRAINED_PART = [...TRAINED, sql.table("training/unit_windows"), sql.table("training/training_starts")];

/** The trainings, and the tables that describe them. */
export function trainStages(settings: ForecastSettings, kinds: SeriesKinds): Stage[] {
  const { hasClasses, hasOwnSeries } = kinds;
  const { effort, models } = settings.forecast;
  const isPooled =
    hasOwnSeries || !hasClasses || effort === "fast" || models.some((name) => MODELS[name]?.isGlobal);

  function trainStage(name: string, written: Query[], unitsFor: (series: SeriesEntry[]) => Unit[]): Stage {
    return {
      name,
      needs: [
        "series",
        "series_index",
        "folds",
        ...(name === TRAIN_OTHERS && isPooled ? [TRAIN_POOLED] : []),
      ],
      queries: [
        ...SERIES_READS,
        ...(name === TRAIN_OTHERS ? [COHORTS, POOLED_FITS, REGRESSORS] : []),
        ...written,
      ],
      isTable: false,
      async plan(inputs) {
        const series = await readTrainedSeries(inputs);
        requireEnoughHistory(series, settings, kinds);
        return unitsFor(series);
      },
    };
  }

  const parts = (hasClasses ? CLASSES : []).map((part) =>
    trainStage(`train_${part}`, TRAINED_PART, (series) => {
      const chosen = seriesFor("igru_sd", series, settings).filter((each) => each.class === part);
      return chosen.length > 0
        ? modelUnits(["igru_sd"], chosen, settings, TRAINED_PART)
        : [noSeries("igru_sd", TRAINED_PART, settings)];
    }),
  );
  const others = trainStage(TRAIN_OTHERS, [...TRAINED, UNIT_CYCLES], (series) => {
    requireKnownSeries(series, settings);
    if (!series.some(({ is_usable }) => is_usable))
      return [noSeries("naive", [...TRAINED, UNIT_CYCLES], settings)];
    const costly = modelsWhere(({ isCheap }) => !isCheap).filter((model) => model !== "igru_sd");
    return [
      ...costly.flatMap((model) =>
        modelUnits([model], seriesFor(model, series, settings), settings, TRAINED),
      ),
      ...cheapUnits(series, settings),
    ];
  });
  const needs = [...parts, others].map(({ name }) => name);
  return [
    ...parts,
    ...(isPooled ? [pooledStage(settings, kinds)] : []),
    others,
    sqlStage({
      queries: [sql.table("cycles")],
      needs: [TRAIN_OTHERS, "series_index"],
      key: ["unique_id", "buckets"],
    }),
    {
      ...sqlStage({ queries: [sql.table("models")], needs, key: ["unique_id", "model", "fold"] }),
      parts: [...needs, ...(isPooled ? [TRAIN_POOLED] : [])],
    },
    sqlStage({
      queries: [sql.table("training/training_epochs")],
      needs,
      key: ["unique_id", "model", "fold", "epoch"],
    }),
    ...(hasClasses
      ? [sqlStage({ queries: [sql.table("training/training_windows")], needs: needs.slice(0, -1) })]
      : []),
  ];
}

/** A series' cheap models share a unit, which also lists its cycles. */
function cheapUnits(series: SeriesEntry[], settings: ForecastSettings): Unit[] {
  const learned = modelsWhere(({ isCheap }) => isCheap).map(
    (model) => [model, new Set(seriesFor(model, series, settings))] as const,
  );
  const modelsOf = (entry: SeriesEntry): string[] =>
    learned.filter(([, set]) => set.has(entry)).map(([model]) => model);
  const usable = series.filter(({ is_usable }) => is_usable);
  return [...groupBy(usable, (entry) => modelsOf(entry).join()).values()].flatMap((alike) =>
    modelUnits(modelsOf(alike[0]!), alike, settings, [...TRAINED, UNIT_CYCLES]),
  );
}

function requireKnownSeries(series: SeriesEntry[], { forecast: { cycles = [] } }: ForecastSettings): void {
  const ids = series.map(({ unique_id }) => unique_id);
  const unknown = Array.isArray(cycles) ? undefined : Object.keys(cycles).find((id) => !ids.includes(id));
  if (unknown === undefined) return;
  throw new TracecastError(
    "usage",
    `forecast.cycles names "${unknown}", and no such series is trained.${suggestion(unknown, ids)}`,
  );
}

/** Gives the tables their columns where there is nothing to learn. */
function noSeries(model: string, written: Query[], settings: ForecastSettings): Unit {
  const series = {
    unique_id: "",
    part_of: null,
    class: null,
    grain: "",
    observed: 0,
    digest: "",
    is_usable: false,
    is_load: false,
    is_requested: true,
    ensemble: "requests" as const,
    has_regressors: false,
  };
  return { ...modelUnits([model], [series], settings, written)[0]!, key: "no series" };
}
