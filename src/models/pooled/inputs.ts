// What the pooled trees are shown of a series at a cutoff. Values are centred and scaled by the series' own past, and time
// is measured in its own cycles, so that what one series teaches holds for another.

import { fillGaps } from "../history.js";
import { squash } from "../robust/outlook.js";
import { mean, median } from "../robust/statistics.js";

export const INPUTS = 26;

export interface Inputs {
  level: number;
  /** The unit of the inputs. 0 for a series that has not moved. */
  spread: number;
  /** Fills in the inputs of a step, counted from 0, and returns the scaled value that the trees forecast a change from. */
  fill(step: number, inputs: Float64Array, offset: number): number;
}

const DAYS = 14;
const WEEKS = 4;

/** `seasons` are the short and the long cycle, which the names here call a day and a week. */
export function inputsAt(values: Float64Array, seasons: number[]): Inputs {
  const [day = 24, week = 7 * day] = seasons;
  const filled = fillGaps(values.subarray(-Math.max(DAYS * day, WEEKS * week)));
  const size = filled.length;
  const lastWeek = filled.subarray(-7 * day);
  const level = median(lastWeek);
  const distances = lastWeek.slice();
  for (let index = 0; index < distances.length; index++)
    distances[index] = Math.abs(distances[index]! - level);
  const [middle, average] = [median(distances), mean(distances)];
  const spread = 0.8 * middle + 0.2 * average || mean(filled.map((value) => Math.abs(value - level)));
  const scale = { level, spread };
  const scaled = (value: number): number => squash(value, scale);
  const past = (back: number): number => filled[Math.max(0, size - back)]!;

  const same = new Float64Array(DAYS);
  /** The median at the same place in the latest cycles that the series has. `offset` 0 is the first bucket ahead. */
  function usual(offset: number, cycle: number, most: number): number {
    let count = 0;
    for (
      let back = offset < 0 ? cycle - offset : cycle - (offset % cycle);
      count < most && back <= size;
      back += cycle
    )
      same[count++] = filled[size - back]!;
    return count > 0 ? median(same, count) : level;
  }
  function errorAt(lag: number, count: number): number {
    let sum = 0;
    for (let back = 1; back <= count; back++) sum += Math.abs(past(back) - past(back + lag));
    return sum / count;
  }
  const dayLevel = scaled(median(filled.subarray(-day)));
  const quarter = scaled(median(filled.subarray(-Math.max(3, day >> 2))));
  const [last, beforeLast] = [scaled(past(1)), scaled(past(2))];
  const departure = last - scaled(usual(-1, day, 7));
  const [stepError, dayError, weekError] = [
    errorAt(1, 3 * day),
    errorAt(day, 3 * day),
    errorAt(week, 3 * day),
  ];
  const atCutoff = [
    departure,
    beforeLast - scaled(usual(-2, day, 7)),
    stepError / spread,
    dayError / spread,
    weekError / (dayError || 1e-300),
    errorAt(1, Math.max(3, day >> 2)) / spread,
    dayError / (average || spread),
    middle / (average || spread),
    Math.min(size / day, DAYS),
    dayLevel,
  ];
  const byPlace: [number, number, number, number][] = [];

  return {
    level,
    spread,
    fill(step, inputs, offset) {
      const place = step % day;
      byPlace[place] ??= [
        scaled(usual(place, day, 1)),
        scaled(usual(place, day, 3)),
        scaled(usual(place, day, 7)),
        scaled(usual(place, day, DAYS)),
      ];
      const [yesterday, threeDays, sevenDays, allDays] = byPlace[place];
      const fading = 0.8 ** (step + 1);
      const anchor = sevenDays + fading * departure + (1 - fading) * 0.6 * dayLevel;
      const [weekAgo, weeks] = [scaled(usual(step, week, 1)), scaled(usual(step, week, WEEKS))];
      const own = [step, step / day, sevenDays, yesterday - sevenDays, threeDays - sevenDays];
      const levels = [
        last,
        quarter,
        dayLevel,
        yesterday,
        threeDays,
        sevenDays,
        allDays,
        weekAgo,
        weeks,
        0,
        beforeLast,
      ];
      let cell = offset;
      for (const input of atCutoff) inputs[cell++] = input;
      for (const input of own) inputs[cell++] = input;
      for (const input of levels) inputs[cell++] = input - anchor;
      return anchor;
    },
  };
}
