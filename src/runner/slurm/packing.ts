import { statSync } from "node:fs";
import { namedInputs } from "../../tables/named-inputs.js";
import type { Assignment } from "../unit.js";

// Rough rates on one core. They only decide what is worth a trip through the queue.
const START_S = 0.3;
const SECONDS_PER_MB = 0.05;
const TRAINING_S = 10;

/** A guess at a unit's time. */
export async function estimatedSeconds({
  unit,
  inputs,
}: Pick<Assignment, "unit" | "inputs">): Promise<number> {
  if (unit.isLong) return Infinity;
  const files = unit.source ? [unit.source] : Object.values(await namedInputs(unit.queries, inputs)).flat();
  const bytes = files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
  return START_S + (SECONDS_PER_MB * bytes) / 1e6 + (unit.needsThread && !unit.source ? TRAINING_S : 0);
}

/** Groups items, in order, into packs of at most `packS` seconds and about equal size. A longer item is a pack of its own. */
export function pack<Item extends { seconds: number }>(items: Item[], packS: number): Item[][] {
  const totalS = items.reduce((sum, item) => sum + Math.min(item.seconds, packS), 0);
  const evenS = totalS / Math.ceil(totalS / packS);
  const packs: Item[][] = [];
  let filledS = Infinity;
  for (const item of items) {
    if (filledS >= evenS || filledS + item.seconds > packS) {
      packs.push([]);
      filledS = 0;
    }
    packs.at(-1)!.push(item);
    filledS += item.seconds;
  }
  return packs;
}
