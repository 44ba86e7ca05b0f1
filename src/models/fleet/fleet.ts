// Dimension letters, used throughout this folder:
//   L buckets of time, M machines, C cutoffs, K code units.

import type { Learned } from "../forecaster.js";
import type { Engine } from "../network/network.js";

/** One metric of every machine, on one timeline. */
export interface Fleet {
  machines: number;
  length: number;
  stepS: number;
  /** [L, M]. NaN marks a gap, and the time before a machine joins or after it leaves. */
  values: Float32Array;
  /** Local hours since Monday 00:00 for each bucket. It runs on through the longest horizon. */
  hourOfWeek: Float64Array;
}

export interface FleetContext {
  /** In buckets, ascending. */
  horizons: number[];
  seed: number;
  engine: Engine;
}

export interface FleetPredictor {
  learned: Learned;
  /**
   * [C, M] for each horizon: finite values for every machine, in the input's units. Cutoffs ascend, and the
   * row of a cutoff depends on no later bucket.
   */
  predict(fleet: Fleet, cutoffs: Int32Array): Float32Array[];
}

export interface Epoch {
  loss: number;
  validationLoss: number;
  seconds: number;
}

export interface FleetForecaster {
  /** The first `trainLength` buckets train, and the rest of `fleet` validates. */
  fit(fleet: Fleet, trainLength: number): Promise<FleetPredictor & { epochs: Epoch[] }>;
  restore(learned: Learned): FleetPredictor;
}

/** The fleet's first `length` buckets. */
export function rewindFleet(fleet: Fleet, length: number): Fleet {
  return { ...fleet, length, values: fleet.values.subarray(0, length * fleet.machines) };
}

/** [L, M]: each machine's last value carried over its gaps. Before its first sample it has `before[machine]`, or 0. */
export function carryForward({ values, machines }: Fleet, before?: ArrayLike<number>): Float32Array {
  const filled = values.slice();
  for (let index = 0; index < filled.length; index++) {
    if (Number.isNaN(filled[index]))
      filled[index] = index < machines ? (before?.[index] ?? 0) : filled[index - machines]!;
  }
  return filled;
}
