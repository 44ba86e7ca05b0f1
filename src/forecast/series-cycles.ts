// The cycles of a series at a cutoff: those that the pipeline gives, or else those that are found.

import { MODELS } from "../models/catalogue.js";
import { findCycles } from "../models/cycles/find-cycles.js";
import { seasonsOf } from "../models/cycles/seasons.js";
import { withoutEvents } from "../models/events.js";
import type { ModelContext } from "../models/forecaster.js";
import type { History } from "../models/history.js";
import type { Series } from "./read-series.js";
import type { ForecastSettings } from "./settings.js";

export type CycleSettings = {
  weekly: boolean;
  /** For each of a unit's series, what `forecast.cycles` gives. */
  given: ((number | string)[] | null)[];
};

export interface SeriesCycle {
  length: number;
  /** Null for one that is given. */
  strength: number | null;
}

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export function cycleSettings(
  { cycles, weekly }: ForecastSettings["forecast"],
  ids: string[],
): CycleSettings {
  const byId = new Map(Object.entries(cycles ?? {}));
  return { weekly, given: ids.map((id) => (Array.isArray(cycles) ? cycles : (byId.get(id) ?? null))) };
}

export function cyclesOf(series: Series, history: History, { weekly, given }: CycleSettings): SeriesCycle[] {
  const { number, step_s, seasons, events } = series;
  const bucketsOf = (cycle: number | string): number =>
    typeof cycle === "number"
      ? cycle
      : Math.round((Number.parseFloat(cycle) * SECONDS[/[a-z]/.exec(cycle)![0]]!) / step_s);
  if (given[number]) {
    const lengths = new Set(given[number].map(bucketsOf).filter((length) => length >= 2));
    // A list for all series may have only cycles that this one's step cannot show.
    if (lengths.size > 0 || given[number].length === 0)
      return [...lengths].map((length) => ({ length, strength: null }));
  }
  const isAllowed = (length: number): boolean => weekly || length * step_s < 6 * SECONDS.d!;
  return findCycles(withoutEvents(history, events, seasons).values, seasons, isAllowed);
}

export function cycleContext(
  model: string,
  { seasons }: Series,
  found: SeriesCycle[],
): Required<Pick<ModelContext, "seasons" | "cycles">> {
  const cycles = found.map(({ length }) => length);
  return { cycles, seasons: MODELS[model]!.keepsCalendar ? seasons : seasonsOf(cycles, seasons) };
}
