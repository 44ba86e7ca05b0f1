// How `auto` weighs its members: by their errors on one series, as those arrive.

import { type Ensemble, MODELS } from "../models/catalogue.js";
import { dot } from "../models/robust/median-regression.js";

/** Out-of-sample forecasts of one series. */
export interface Past {
  ensemble: Ensemble;
  members: string[];
  /** How many series each learned from. */
  panels: number[];
  horizon: number;
  /** Positions, in order. */
  cutoffs: number[];
  /** [member][cutoff, step - 1]. NaN where the member made no forecast. */
  yhat: Float64Array[];
  /** By position. */
  actuals: Map<number, number>;
}

const OTHER_PRIOR = 0.05;
/** With full evidence, a member's weight goes as its error to the minus this power. Load's past weeks say less about its next. */
const sharpnessOf = (ensemble: Ensemble): number => (ensemble === "load" ? 4 : 9);
/** The number of cutoffs that counts as half of full evidence. */
const HALF_EVIDENCE = 24;
/** A member's latest error is that on the last bucket, from this many cutoffs, of which each counts this share of the next. */
const LATEST = { cutoffs: 12, decay: 0.6 };
/** What of that lies past twice its earlier record shows that the series has changed, and counts tenfold at every step. */
const CHANGE = { pastRecord: 2, counts: 10, leastEvidence: 24 };

/** Steps share a weight in groups that grow by a fifth. Returns each one's first step. */
function groupsOf(horizon: number): number[] {
  const firsts: number[] = [];
  for (let step = 1; step <= horizon; step = Math.max(step + 1, Math.round(1.2 * step))) firsts.push(step);
  return firsts;
}

/**
 * Returns the weights at a position, from the errors known by then: [step - 1][member], adding up to 1 for each step.
 * Positions have to be asked for in order.
 */
export function weigher(past: Past): (position: number) => number[][] {
  const { members, panels, horizon, cutoffs, yhat, actuals } = past;
  const firsts = groupsOf(horizon);
  const groupOf = Int32Array.from({ length: horizon }, (_, index) =>
    firsts.findLastIndex((first) => first <= index + 1),
  );
  // Steps borrow from each other by their ratio: 20 is much like 24, while 1 is unlike 5.
  const nearness = firsts.map((own) =>
    Float64Array.from(firsts, (other) => Math.exp(-2 * Math.log(other / own) ** 2)),
  );
  const priors = firsts.map((step) =>
    members.map((name, member) => MODELS[name]?.prior?.(step, panels[member]!) ?? OTHER_PRIOR),
  );
  const [halfLife, start] = [Math.max(72, 3 * horizon), cutoffs[0] ?? Infinity];
  // By group: sums of a member's errors, of all members' mean error on the same rows, and of those rows' weights.
  const tallies = members.map(() => ({
    own: new Float64Array(firsts.length),
    mean: new Float64Array(firsts.length),
    rows: new Float64Array(firsts.length),
    judged: new Set<number>(),
    latest: [] as number[],
    record: 0,
    recorded: 0,
  }));
  const misses = new Float64Array(members.length);
  let [seen, oldest] = [start, 0];

  function observe(position: number, actual: number): void {
    const weight = 2 ** ((position - start) / halfLife);
    const [latest, shares] = [members.map(() => 0), members.map(() => 0)];
    while (cutoffs[oldest]! < position - horizon) oldest++;
    for (let cutoff = oldest; cutoffs[cutoff]! < position; cutoff++) {
      const step = position - cutoffs[cutoff]!;
      let sum = 0;
      let count = 0;
      for (let member = 0; member < members.length; member++) {
        misses[member] = Math.abs(yhat[member]![cutoff * horizon + step - 1]! - actual);
        if (Number.isNaN(misses[member])) continue;
        sum += misses[member]!;
        count++;
      }
      const [group, share] = [groupOf[step - 1]!, step <= LATEST.cutoffs ? LATEST.decay ** step : 0];
      for (let member = 0; member < members.length; member++) {
        if (Number.isNaN(misses[member])) continue;
        const { own, mean, rows, judged } = tallies[member]!;
        own[group]! += weight * misses[member]!;
        mean[group]! += (weight * sum) / count;
        rows[group]! += weight;
        judged.add(cutoff);
        latest[member]! += share * misses[member]!;
        shares[member]! += share;
      }
    }
    for (const [member, tally] of tallies.entries())
      if (shares[member]! > 0) tally.latest.push(latest[member]! / shares[member]!);
  }

  /** The record leaves out the last few horizons, so that a change is not measured against itself. */
  function changeOf(tally: (typeof tallies)[number]): number {
    const { latest } = tally;
    const earlier = latest.length - Math.min(Math.max(96, 2 * horizon), latest.length >> 1);
    while (tally.recorded < earlier) tally.record = Math.max(tally.record, latest[tally.recorded++]!);
    return earlier < CHANGE.leastEvidence
      ? 0
      : CHANGE.counts * Math.max(0, latest.at(-1)! - CHANGE.pastRecord * tally.record);
  }

  return (position) => {
    while (seen < position) if (actuals.has(++seen)) observe(seen, actuals.get(seen)!);
    const changes = tallies.map(changeOf);
    const byGroup = nearness.map((near, group) => {
      const weights = tallies.map(({ own, mean, rows, judged }, member) => {
        const change = changes[member]! > 0 ? changes[member]! * dot(near, rows) : 0;
        const [error, typical] = [dot(near, own) + change, dot(near, mean)];
        // A member without forecasts counts as typical, and the bounds keep a faultless or hopeless one finite.
        const ratio = typical > 0 ? Math.min(Math.max(error / typical, 1e-6), 1e6) : 1;
        return (
          priors[group]![member]! *
          ratio ** ((-sharpnessOf(past.ensemble) * judged.size) / (judged.size + HALF_EVIDENCE))
        );
      });
      const total = weights.reduce((sum, weight) => sum + weight, 0);
      return weights.map((weight) => weight / total);
    });
    return Array.from(groupOf, (group) => byGroup[group]!);
  };
}

/** `auto`'s forecast from one of the cutoffs. Taken above the least member's, so that equal ones give exactly that. */
export function combine(
  { horizon, yhat }: Pick<Past, "horizon" | "yhat">,
  cutoff: number,
  weights: number[][],
): Float64Array {
  const forecast = new Float64Array(horizon);
  for (let step = 0, row = cutoff * horizon; step < horizon; step++, row++) {
    let least = Infinity;
    let sum = 0;
    let total = 0;
    for (const own of yhat) if (own[row]! < least) least = own[row]!;
    for (let member = 0; member < yhat.length; member++) {
      if (Number.isNaN(yhat[member]![row])) continue;
      sum += weights[step]![member]! * (yhat[member]![row]! - least);
      total += weights[step]![member]!;
    }
    // The ratio shares out the weight of a member that could not be fitted that early. Without any it is NaN.
    forecast[step] = least + sum / total;
  }
  return forecast;
}
