// Dimension letters, used throughout this folder:
//   L buckets of time, M machines, C cutoffs, K code units.

import type { Forecaster, Predictor } from "../forecaster.js";
import type { Engine } from "../network/network.js";

/** One metric of every machine, on one timeline. */
export interface Fleet {
  machines: number;
  length: number;
  stepS: number;
  /** The first bucket, counted from 1970, by which a saved model finds its place in a later input. */
  start: number;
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

type Given = [fleet: Fleet, cutoffs: Int32Array];

/**
 * Gives [C, M] for each horizon, in the input's units. Cutoffs ascend, and the row of a cutoff depends on no later
 * bucket. Machines that joined after the fit come last, and are NaN where the model cannot serve them.
 */
export type FleetPredictor = Predictor<Given, Float32Array[]>;

/** A global model whose panel is a fleet. The first `trainLength` buckets train, and the rest validate. */
export type FleetModel = Forecaster<[fleet: Fleet, trainLength: number], Given, Float32Array[]>;

/** The fleet's first `length` buckets. */
export function rewindFleet<Whole extends Fleet>(fleet: Whole, length: number): Whole {
  return { ...fleet, length, values: fleet.values.subarray(0, length * fleet.machines) };
}

/** [rows, `from`] as [rows, `to`]: columns are dropped at the end, or added there as NaN. */
export function withColumns(values: Float32Array, from: number, to: number): Float32Array {
  if (from === to) return values;
  const rows = values.length / from;
  const changed = new Float32Array(rows * to).fill(Number.NaN);
  for (let row = 0; row < rows; row++)
    changed.set(values.subarray(row * from, row * from + Math.min(from, to)), row * to);
  return changed;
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
