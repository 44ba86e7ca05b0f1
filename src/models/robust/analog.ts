// The method of analogues: find past moments like the present one, and take the middle of what followed them.
// It fits no coefficients, so a series that switches between regimes can't pull it off course.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import { fillGaps, type History } from "../history.js";
import { dayOf, type Frame, finishForecast, frameOf, withoutTrend } from "./frame.js";
import { likeMoments } from "./like-moments.js";
import { median, middleMean, orZero } from "./statistics.js";

const SEARCH_DAYS = 28;
/** How much of the difference between now and then lasts one more bucket. */
const PERSISTENCE = 0.8;
/** How much of the difference between the two days' levels lasts for good. */
const LEVEL_SHARE = 0.35;

export function robustAnalog({ horizon, seasons }: ModelContext): Forecaster {
  function learn(history: History): Learned<Frame> {
    requireHistory(history, 8);
    return { state: frameOf(history, seasons), networks: [] };
  }

  return defineForecaster(learn, ({ state: frame }, history) => {
    const day = dayOf(frame);
    // After a trailing gap the forecast starts from the last known value, and reaches further.
    const end = history.values.findLastIndex((value) => !Number.isNaN(value)) + 1;
    const gap = history.values.length - end;
    const values = withoutTrend(history.values, frame).subarray(Math.max(0, end - SEARCH_DAYS * day), end);
    const filled = fillGaps(values);
    const levels = smoothed(filled, day);
    const usual = orZero(median(values));

    const momentsFor = likeMoments(values, filled, frame);
    const forecast = new Float64Array(horizon);
    for (let first = 1; first <= horizon; first *= 2) {
      const moments = momentsFor(gap + first);
      for (let step = first; step < 2 * first && step <= horizon; step++) {
        const lead = gap + step;
        const lasting = PERSISTENCE ** lead;
        const outcomes = moments
          .filter(({ bucket }) => Number.isFinite(values[bucket + lead]))
          .map(({ bucket, weight }) => ({
            weight,
            value:
              values[bucket + lead]! +
              lasting * (filled.at(-1)! - filled[bucket]!) +
              (1 - lasting) * LEVEL_SHARE * (levels.at(-1)! - levels[bucket]!),
          }));
        // A lead near the history's length leaves too few outcomes to cover the cycle.
        const covered = outcomes.length > 0 && lead + frame.cycle <= values.length;
        const cycleBefore = forecast[step - 1 - day] ?? values.at(((lead - 1) % day) - day);
        const fallback = frame.cycle && Number.isFinite(cycleBefore) ? cycleBefore! : usual;
        const followed = covered ? middleMean(outcomes) : fallback;
        // A Sunday night looks just like a Saturday night. Where weeks repeat, the calendar knows better.
        const weekly =
          inEarlierWeeks(values, frame, lead) + lasting * (filled.at(-1)! - inEarlierWeeks(values, frame, 0));
        forecast[step - 1] = followed + frame.longCycleTrust ** 2 * orZero(weekly - followed);
      }
    }
    return finishForecast(forecast, frame, history);
  });
}

/** The median of the values whole weeks before the bucket `lead` after the last. NaN without any. */
function inEarlierWeeks(values: Float64Array, { longCycle }: Frame, lead: number): number {
  const earlier: number[] = [];
  for (let bucket = values.length - 1 + lead - longCycle; longCycle > 0 && bucket >= 0; bucket -= longCycle) {
    if (bucket < values.length) earlier.push(values[bucket]!);
  }
  return median(Float64Array.from(earlier));
}

/** An exponential moving average over about one day. */
function smoothed(values: Float64Array, day: number): Float64Array {
  let level = median(values.subarray(0, day));
  return values.map((value) => {
    level += Math.min(1, 2 / day) * (value - level);
    return level;
  });
}
