// How much of what runs and waits at a cutoff is still there at each step ahead. Attempts fall into classes by their
// state, the time left of their limit and their age, and each class is expected to go on as it did after earlier cutoffs.

import type { Backlog, Cohort } from "../backlog.js";

/** By class, the share of its amount that is in the series at each step, until that is 0 for good. */
export type CarryOver = Record<number, number[]>;

/** Of the attempts in one state at a cutoff. */
export interface Amounts {
  all: number;
  /** Those that came in the last bucket. */
  fresh: number;
  /** Amounts times what is left of their time limits, up to the horizon. */
  work: number;
  /** By step, what is expected to be held of them. For a series of the queue, what is expected to wait still. */
  carried: Float64Array;
}

export interface State {
  running: Amounts;
  waiting: Amounts;
  /** By step, what runs and is still inside its time limit. */
  withinLimit: Float64Array;
}

/** A class that was seen at this many cutoffs gets half of its own curve, and half of its wider class's. */
const HALF_EVIDENCE = 20;
/** A class is a number in this base: its state, then the time left, then the age. Dropping a digit widens it. */
const BASE = 32;
const [RUNNING, WAITING] = [1, 2];
const CLASSES = (WAITING + 1) * BASE * BASE;

/** Rises by one each time that 1 + 8 * buckets grows by the root of 2. Counting bits is far faster than Math.log2. */
const digit = (buckets: number): number =>
  31 - Math.clz32(Math.min((1 + 8 * Math.max(buckets, 0)) ** 2, 2 ** (BASE - 1)));
const timeLeft = ({ isRunning, since, limit }: Cohort, time: number): number =>
  isRunning ? since + limit - time : limit;
const wider = (name: number): number => Math.floor(name / BASE);

function classOf(cohort: Cohort, time: number): number {
  return (
    ((cohort.isRunning ? RUNNING : WAITING) * BASE + digit(timeLeft(cohort, time))) * BASE +
    digit(time - cohort.since)
  );
}

/** The running sum of `changes` is each bucket's mean. */
function addFrom(changes: Float64Array, time: number, amount: number): void {
  const from = Math.max(time, 0);
  const bucket = Math.floor(from);
  if (bucket < changes.length) changes[bucket]! += amount * (bucket + 1 - from);
  if (bucket + 1 < changes.length) changes[bucket + 1]! += amount * (from - bucket);
}

function addSpan(changes: Float64Array, from: number, until: number, amount: number): void {
  if (!(until > from)) return;
  addFrom(changes, from, amount);
  addFrom(changes, until, -amount);
}

function summed(changes: Float64Array): Float64Array {
  for (let step = 1; step < changes.length; step++) changes[step]! += changes[step - 1]!;
  return changes;
}

interface Tally {
  /** By step, what stayed in the series, and what could be followed that far. */
  stayed: Float64Array;
  followed: Float64Array;
  cutoffs: number;
  lastTime: number;
}

/** Learns from the cohorts at each of `times`, as far as they can be followed until `end`. */
export function learnCarryOver(backlog: Backlog, times: number[], end: number, horizon: number): CarryOver {
  const tallies = new Array<Tally | undefined>(CLASSES).fill(undefined);
  /** Counts the cutoff for the class and the wider ones. */
  function seenAt(name: number, time: number): Tally {
    tallies[name] ??= {
      stayed: new Float64Array(horizon),
      followed: new Float64Array(horizon),
      cutoffs: 0,
      lastTime: -1,
    };
    const tally = tallies[name];
    if (tally.lastTime === time) return tally;
    tally.cutoffs++;
    tally.lastTime = time;
    if (wider(name) > 0) seenAt(wider(name), time);
    return tally;
  }
  for (const time of times) {
    backlog.eachAt(time, (cohort) => {
      const { isRunning, started, ended, amount } = cohort;
      const isQueued = backlog.isQueue && !isRunning;
      const { stayed, followed } = seenAt(classOf(cohort, time), time);
      addSpan(
        stayed,
        isQueued ? 0 : started - time,
        Math.min(ended, end, isQueued ? started : Infinity) - time,
        amount,
      );
      addSpan(followed, 0, end - time, amount);
    });
  }
  const widestFirst = tallies.flatMap((tally, name) => (tally ? [[name, tally] as const] : []));
  for (const [name, { stayed, followed }] of widestFirst.toReversed()) {
    const sums = tallies[wider(name)];
    for (let step = 0; sums && step < horizon; step++) {
      sums.stayed[step]! += stayed[step]!;
      sums.followed[step]! += followed[step]!;
    }
  }
  const curves: CarryOver = {};
  for (const [name, tally] of widestFirst) curves[name] = curveOf(tally, curves[wider(name)]);
  return curves;
}

function curveOf({ stayed, followed, cutoffs }: Tally, usual?: number[]): number[] {
  const [kept, all] = [summed(stayed), summed(followed)];
  const trust = usual ? cutoffs / (cutoffs + HALF_EVIDENCE) : 1;
  const curve: number[] = [];
  for (let step = 0; step < all.length; step++) {
    const prior = (usual ? usual[step] : curve[step - 1]) ?? 0;
    const share = all[step]! > 0 ? prior + trust * (kept[step]! / all[step]! - prior) : prior;
    // A multiple of a power of two, so that sums are exact however attempts are divided into cohorts.
    curve.push(Math.round(share * 1024) / 1024 + 0);
  }
  return curve.slice(0, curve.findLastIndex((share) => share !== 0) + 1);
}

export function stateAt(backlog: Backlog, time: number, curves: CarryOver, horizon: number): State {
  const none = (): Amounts => ({ all: 0, fresh: 0, work: 0, carried: new Float64Array(horizon) });
  const [running, waiting, withinLimit] = [none(), none(), new Float64Array(horizon)];
  const byClass = new Float64Array(CLASSES);
  backlog.eachAt(time, (cohort) => {
    const { isRunning, since, amount } = cohort;
    const amounts = isRunning ? running : waiting;
    const left = timeLeft(cohort, time);
    amounts.all += amount;
    if (time - since <= 1) amounts.fresh += amount;
    amounts.work += amount * Math.max(0, Math.min(left, horizon));
    if (isRunning) addSpan(withinLimit, 0, left, amount);
    byClass[classOf(cohort, time)]! += amount;
  });
  for (let name = 0; name < CLASSES; name++) {
    const amount = byClass[name]!;
    if (amount === 0) continue;
    const state = wider(wider(name));
    const curve = curves[name] ?? curves[wider(name)] ?? curves[state] ?? [];
    const { carried } = state === RUNNING ? running : waiting;
    for (let step = 0; step < curve.length; step++) carried[step]! += amount * curve[step]!;
  }
  return { running, waiting, withinLimit: summed(withinLimit) };
}
