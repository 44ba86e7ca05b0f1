// Holidays and the user's events. A model sees the series as it would have been without them, and one ahead multiplies
// its forecast.

import { groupBy } from "../group-by.js";
import type { Forecaster, Predictor } from "./forecaster.js";
import { changedHistory, type History, observed } from "./history.js";
import { median } from "./robust/statistics.js";

/** A bucket may have several. */
export interface EventBucket {
  position: number;
  /** Events of one name have one effect. Null for a holiday. */
  name: string | null;
  /** How much of the bucket the event takes. */
  share: number;
  /** What it multiplies the series by, if the user says. */
  factor: number | null;
  /** Its values say nothing of usual ones. Those of other events do, once they are divided by the factor. */
  is_gap: boolean;
}

/** So that a holiday's values can be divided by it. */
const LEAST_HOLIDAY_FACTOR = 0.2;

export function withEvents(forecaster: Forecaster, events: EventBucket[], seasons: number[]): Forecaster {
  // A model that reads what runs and waits sees an event that has begun, so only what changes after the cutoff is put in.
  const hiddenIn = ({ backlog }: History): EventBucket[] =>
    backlog ? events.filter(({ is_gap }) => is_gap) : events;
  const aware = (predictor: Predictor): Predictor => ({
    learned: predictor.learned,
    predict(history) {
      const factorOf = factorsIn(history.values, events, seasons);
      const forecast = predictor.predict(withoutEvents(history, hiddenIn(history), seasons, factorOf));
      let seen = 1;
      for (const event of events) {
        const offset = event.position - history.values.length;
        if (offset >= 0 && offset < forecast.length) forecast[offset]! *= factorOf(event);
        if (offset === -1 && history.backlog && !event.is_gap) seen *= factorOf(event);
      }
      return forecast.map((value) => value / seen);
    },
  });
  return {
    fit(history) {
      const usual = withoutEvents(history, hiddenIn(history), seasons);
      if (observed(usual.values).length === 0)
        throw new Error("the events of forecast.events take all its values");
      return aware(forecaster.fit(usual));
    },
    restore: (learned) => aware(forecaster.restore(learned)),
  };
}

export function withoutEvents(
  history: History,
  events: EventBucket[],
  seasons: number[],
  factorOf = factorsIn(history.values, events, seasons),
): History {
  return changedHistory(history, (values) => {
    const usual = values.slice();
    for (const event of events)
      if (event.position < usual.length)
        usual[event.position]! /= event.is_gap ? Number.NaN : factorOf(event);
    return usual;
  });
}

/** An event's factor in its bucket. One that is not given comes from the earlier events of that name, and without any is 1. */
export function factorsIn(
  values: Float64Array,
  events: EventBucket[],
  seasons: number[],
): (event: EventBucket) => number {
  const known = events.filter(({ position }) => !Number.isNaN(values[position] ?? Number.NaN));
  const past = known.filter(({ factor, is_gap }) => factor === null || is_gap);
  const scaled = values.slice();
  for (const { position, share, factor, is_gap } of known)
    if (factor !== null && !is_gap) scaled[position]! /= 1 + share * (factor - 1);
  const plain = scaled.slice();
  for (const { position } of past) plain[position] = Number.NaN;
  const cycle = seasons.findLast((length) => 2 * length <= values.length) ?? 1;
  const usualAt = (position: number): number =>
    median([-3, -2, -1, 1, 2, 3].map((times) => plain[position + times * cycle] ?? Number.NaN));

  const learned = new Map<string | null, number>();
  for (const [name, buckets] of groupBy(past, (event) => event.name)) {
    let [change, usual, occasions] = [0, 0, 0];
    for (const [index, { position, share }] of buckets.entries()) {
      const expected = usualAt(position);
      if (Number.isNaN(expected)) continue;
      change += scaled[position]! - expected;
      usual += share * expected;
      if (occasions === 0 || buckets[index - 1]!.position < position - 1) occasions++;
    }
    if (!(usual > 0)) continue;
    // A holiday may well mean nothing to a series, so a single one is believed by half.
    const trust = name === null ? occasions / (occasions + 1) : 1;
    learned.set(name, Math.max(name === null ? LEAST_HOLIDAY_FACTOR : 0, 1 + (trust * change) / usual));
  }
  return ({ name, share, factor }) => 1 + share * ((factor ?? learned.get(name) ?? 1) - 1);
}
