import { type Fleet, withColumns } from "../fleet.js";
import { reconstruct, type Tsa } from "../tsa/coder.js";

/** The units of the auto-encoder that `auto` reads. With L-PAW's many it would only repeat each machine. */
export const NARROW_K = 16;

export interface EncodedFleet extends Fleet {
  /** [L, M]: each machine as the auto-encoder rebuilds it from the whole fleet. NaN for one that it does not know. */
  reconstruction: Float32Array;
}

export function encoded(fleet: Fleet, tsa: Tsa | null): EncodedFleet {
  if (!tsa) return { ...fleet, reconstruction: fleet.values.map(() => Number.NaN) };
  const known = {
    ...fleet,
    machines: tsa.inputs,
    values: withColumns(fleet.values, fleet.machines, tsa.inputs),
  };
  return { ...fleet, reconstruction: withColumns(reconstruct(tsa, known), tsa.inputs, fleet.machines) };
}
