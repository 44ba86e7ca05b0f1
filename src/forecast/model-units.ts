// Plans the work of the models: which series each one learns, packed into units.

import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { groupBy } from "../group-by.js";
import type { NetworkSettings } from "../models/min-max-network.js";
import { MIN_MAX_MODELS, type ModelName, NETWORK_MODELS, SPLIT_MODELS } from "../models/model-names.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { queryRows } from "../tables/database.js";
import { type Query, queriesIn } from "../tables/query.js";
import { CLASSES, type Class, type ForecastSettings } from "./settings.js";
import type { TrainingSettings } from "./train.js";
import { membersOf } from "./weights.js";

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
}

export type ModelUnit = Unit & { settings: TrainingSettings };

/** Days of requests that are trained directly look a week back, a day at a time, as in the paper. */
export const DIRECT_DAILY = { horizon: 8, network: { window: 7, outputs: 1 } };

/** A unit costs a tenth of a second to start, so many series share one. */
const MOST_UNITS_PER_MODEL = 32;

export function pack<Item>(items: Item[], least = 1): Item[][] {
  const size = Math.max(least, Math.ceil(items.length / MOST_UNITS_PER_MODEL));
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
  model: ModelName,
  allSeries: SeriesEntry[],
  { forecast }: ForecastSettings,
): SeriesEntry[] {
  const split = new Set(allSeries.map(({ part_of }) => part_of));
  return allSeries.filter(({ unique_id, part_of, is_usable, is_load }) => {
    if (!is_usable) return false;
    if (model === "naive" || model === "seasonal_naive") return true;
    if (model === "igru_sd") return part_of !== null;
    const isWanted = membersOf(is_load).includes(model) || forecast.models.includes(model);
    return isWanted && (SPLIT_MODELS.includes(model) ? !split.has(unique_id) : part_of === null);
  });
}

/** The settings of a model's network for a series. Only IGRU-SD's have those of their part. */
function networkFor(
  model: ModelName,
  { grain, class: part }: Pick<SeriesEntry, "grain" | "class">,
  settings: ForecastSettings["network"],
): NetworkSettings {
  const { straggler, non_straggler, ...shared } = settings;
  const own = model === "igru_sd" ? part && settings[part] : { feedback: true };
  return { ...shared, ...own, ...(grain === "daily" && DIRECT_DAILY.network) };
}

export const SERIES_READS = ["series", "versions", "calendar"].map((name) => sql.read(`series/read_${name}`));
export const COHORTS = sql.read("series/read_cohorts");
export const PREDICTIONS = sql.table("predictions");

/** `written` are the tables that each unit writes. */
export function modelUnits(
  model: ModelName,
  chosen: SeriesEntry[],
  { time_zone, forecast, network }: ForecastSettings,
  written: Query[],
): ModelUnit[] {
  const isNetwork = NETWORK_MODELS.includes(model);
  const engine = isNetwork ? forecast.engine : "fused";
  // Cohorts are cut for the buckets of `forecast.grain`.
  const takesState = ({ is_load, grain }: SeriesEntry): boolean =>
    model === "trees" && is_load && grain !== "daily";
  const kindOf = (series: SeriesEntry): string =>
    [series.grain === "daily", takesState(series), model === "igru_sd" && series.class].join();
  return [...groupBy(chosen, kindOf).values()].flatMap((alike) => {
    const isDaily = alike[0]!.grain === "daily";
    return pack(alike, isNetwork ? 1 : model === "trees" ? 2 : 4).map((packed) => ({
      key: `${model} ${packed[0]!.unique_id}`,
      task: "forecast/train.js",
      reads: {
        series: digestOf(packed.map(({ digest }) => digest).join()),
        ...(takesState(alike[0]!) && { series_cohorts: null }),
      },
      queries: [...SERIES_READS, ...(takesState(alike[0]!) ? [COHORTS] : []), ...written],
      settings: {
        model,
        time_zone,
        unique_ids: packed.map((series) => series.unique_id),
        folds: ["validation", "backtest", "final"],
        repeats: 1,
        hindsight: false,
        forecast: { horizon: isDaily ? DIRECT_DAILY.horizon : forecast.horizon, seed: forecast.seed, engine },
        network: MIN_MAX_MODELS.includes(model) ? networkFor(model, alike[0]!, network) : null,
      },
      // tfjs-node has threads of its own, so the tfjs engine stays on the main one.
      needsThread: engine === "fused",
    }));
  });
}

/** Stops a run that would have nothing to show: no forecast, or for the paper's comparison none by `igru_sd`. */
export function requireEnoughHistory(
  allSeries: SeriesEntry[],
  { forecast, network, comparison }: ForecastSettings,
  hasClasses: boolean,
): void {
  if (!hasClasses) {
    if (allSeries.some((series) => series.is_usable)) return;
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
