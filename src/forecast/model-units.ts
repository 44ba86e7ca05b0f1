// Plans the work of the models: which series each one learns, packed into units.

import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { groupBy } from "../group-by.js";
import { type Ensemble, MODELS, type Model } from "../models/catalogue.js";
import type { NetworkSettings } from "../models/forecaster.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { queryRows } from "../tables/database.js";
import { type Query, queriesIn } from "../tables/query.js";
import { cycleSettings } from "./series-cycles.js";
import { CLASSES, type Class, type ForecastSettings, regressorsOf } from "./settings.js";
import type { TrainingSettings } from "./train.js";

export const sql = queriesIn("forecast");

export interface SeriesEntry {
  unique_id: string;
  part_of: string | null;
  class: Class | null;
  grain: string;
  observed: number;
  digest: string;
  is_usable: boolean;
  /** Of what is held or queued. */
  is_load: boolean;
  is_requested: boolean;
  /** Whose members its `auto` has. */
  ensemble: Ensemble;
  has_regressors: boolean;
}

/** Whose series a pipeline has. With neither, they are a fleet's totals, which it can do without. */
export interface SeriesKinds {
  /** Those of jobs, whose requests have two classes. */
  hasClasses: boolean;
  hasOwnSeries: boolean;
}

export type ModelUnit = Unit & { settings: TrainingSettings };

/** Days of requests that are trained directly look a week back, a day at a time, as in the paper. */
export const DIRECT_DAILY = { horizon: 8, network: { window: 7, outputs: 1 } };

/** A unit costs a tenth of a second to start, so many series share one. */
const UNITS_PER_MODEL = 32;
const LONG_SERIES = 3000;
/** It holds all that they predict. */
const MOST_SERIES_PER_UNIT = 48;

function pack<Item>(items: Item[], least: number): Item[][] {
  const size = Math.min(Math.max(least, Math.ceil(items.length / UNITS_PER_MODEL)), MOST_SERIES_PER_UNIT);
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

export function readTrainedSeries({ series_index, folds, series_digests }: Datasets): Promise<SeriesEntry[]> {
  return queryRows("forecast/series/read_trained.sql", {
    views: { series_index: series_index!, folds: folds!, series_digests: series_digests! },
    threads: 1,
  });
}

/**
 * The series that a model learns: those whose `auto` has it as a member, or all if the pipeline asks for it. A split model
 * learns a series' parts in its place, and the naive ones learn both, so that each part has a yardstick.
 */
export function seriesFor(
  model: string,
  allSeries: SeriesEntry[],
  { forecast }: ForecastSettings,
): SeriesEntry[] {
  const split = new Set(allSeries.map(({ part_of }) => part_of));
  const { isYardstick, isSplit, memberOf = [] } = MODELS[model]!;
  return allSeries.filter(({ unique_id, part_of, is_usable, ensemble }) => {
    if (!is_usable) return false;
    if (isYardstick) return true;
    if (model === "igru_sd") return part_of !== null;
    const isWanted = memberOf.includes(ensemble) || forecast.models.includes(model);
    return isWanted && (isSplit ? !split.has(unique_id) : part_of === null);
  });
}

/** The settings of a model's network for a series. Only IGRU-SD's have those of their part. */
function networkFor(
  model: string,
  { grain, class: part }: Pick<SeriesEntry, "grain" | "class">,
  settings: ForecastSettings["network"],
): NetworkSettings {
  const { straggler, non_straggler, ...shared } = settings;
  const own = model === "igru_sd" ? part && settings[part] : { feedback: true };
  return { ...shared, ...own, ...(grain === "daily" && DIRECT_DAILY.network) };
}

export const SERIES_READS = ["series", "versions", "calendar"].map((name) => sql.read(`series/read_${name}`));
export const COHORTS = sql.read("series/read_cohorts");
export const POOLED_FITS = sql.read("pooled/read_pooled_fits");
export const REGRESSORS = sql.read("series/read_regressors");
export const UNIT_CYCLES = sql.table("unit_cycles");
export const PREDICTIONS = sql.table("predictions");

export const horizonOf = (grain: string, { forecast }: ForecastSettings): number =>
  grain === "daily" ? DIRECT_DAILY.horizon : forecast.horizon;

/** Units that each train all of `models` on some of the series. `written` are the tables that each writes. */
export function modelUnits(
  models: string[],
  chosen: SeriesEntry[],
  settings: ForecastSettings,
  written: Query[],
): ModelUnit[] {
  const { time_zone, forecast, network } = settings;
  const any = (trait: keyof Model): boolean => models.some((name) => MODELS[name]![trait]);
  const engine = any("needsEngine") ? forecast.engine : "fused";
  const findsCycles = written.includes(UNIT_CYCLES) || models.some((name) => !MODELS[name]!.keepsCalendar);
  // Cohorts are cut for the buckets of `forecast.grain`.
  const takesState = ({ is_load, grain }: SeriesEntry): boolean =>
    models.includes("trees") && is_load && grain !== "daily";
  const kindOf = (series: SeriesEntry): string =>
    [
      series.grain === "daily",
      takesState(series),
      series.has_regressors,
      models.includes("igru_sd") && series.class,
    ].join();
  return [...groupBy(chosen, kindOf).values()].flatMap((alike) => {
    const first = alike[0]!;
    const optional = {
      series_cohorts: takesState(first) && COHORTS,
      pooled_fits: any("isGlobal") && POOLED_FITS,
      regressors: first.has_regressors && REGRESSORS,
    };
    const extras = Object.entries(optional).filter((entry): entry is [string, Query] => entry[1] !== false);
    const isSlow =
      any("needsEngine") || (!any("isCheap") && alike.some(({ observed }) => observed > LONG_SERIES));
    const least = isSlow ? 1 : models.includes("trees") ? 2 : any("isCheap") ? 24 : 4;
    return pack(alike, least).map((packed) => {
      const unique_ids = packed.map((series) => series.unique_id);
      return {
        key: `${models.join("+")} ${unique_ids[0]}`,
        task: "forecast/train.js",
        reads: {
          series: digestOf(packed.map(({ digest }) => digest).join()),
          ...Object.fromEntries(extras.map(([dataset]) => [dataset, null])),
        },
        queries: [...SERIES_READS, ...extras.map(([, query]) => query), ...written],
        settings: {
          models,
          time_zone,
          unique_ids,
          folds: ["validation", "backtest", "final"],
          cycles: findsCycles ? cycleSettings(forecast, unique_ids) : null,
          regressors: first.has_regressors ? regressorsOf(settings) : [],
          repeats: 1,
          hindsight: false,
          forecast: { horizon: horizonOf(first.grain, settings), seed: forecast.seed, engine },
          network: any("takesNetwork") ? networkFor(models[0]!, first, network) : null,
        },
        // tfjs-node has threads of its own, so the tfjs engine stays on the main one.
        needsThread: engine === "fused",
      };
    });
  });
}

/** Stops a run that would have nothing to show: no forecast, or for the paper's comparison none by `igru_sd`. */
export function requireEnoughHistory(
  allSeries: SeriesEntry[],
  { forecast, network, comparison }: ForecastSettings,
  { hasClasses, hasOwnSeries }: SeriesKinds,
): void {
  if (!hasClasses) {
    if (!hasOwnSeries || allSeries.some((series) => series.is_usable)) return;
    const longest = allSeries.reduce((most, series) => Math.max(most, series.observed), 0);
    throw new TracecastError(
      "input",
      `Too little history to forecast: the longest series has ${longest} values, and a forecast needs ${forecast.min_history}. Add more, or lower forecast.min_history.`,
    );
  }
  if (!comparison && allSeries.some((series) => series.is_usable)) return;
  for (const grain of forecast.daily === "direct" ? [forecast.grain, "daily"] : [forecast.grain]) {
    const networks = CLASSES.map((part) => networkFor("igru_sd", { grain, class: part }, network));
    const needed = Math.max(...networks.map(({ window, outputs }) => window + outputs), forecast.min_history);
    const observed = allSeries.find((series) => series.grain === grain)?.observed ?? 0;
    if (observed >= needed) continue;
    const advice = {
      daily: "set forecast.daily=sum",
      hourly:
        "lower network.window or network.outputs, forecast 5-minute buckets (forecast.grain=5min, as in pipelines/google-2011-short.yaml)",
    }[grain];
    throw new TracecastError(
      "input",
      `Too little history to forecast: the input has ${observed} complete ${grain} buckets${forecast.from ? ` from ${forecast.from} on` : ""}, and igru_sd needs ${needed}. Add more input, ${advice ?? "lower network.window or network.outputs"}, or stop before training with --select +requests_${grain}.`,
    );
  }
}
