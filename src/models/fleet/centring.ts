import { carryForward, type Fleet } from "./fleet.js";

/** Eq. 5 with one scale for the fleet: a scale per machine would blow up the noise of idle ones. */
export interface Centring {
  /** [M] */
  centres: number[];
  scale: number;
}

/** From the first `trainLength` buckets. A machine without values there takes the fleet's mean. */
export function fitCentring({ values, machines }: Fleet, trainLength: number): Centring {
  const sums = new Float64Array(machines);
  const counts = new Float64Array(machines);
  for (let index = 0; index < trainLength * machines; index++) {
    if (Number.isNaN(values[index])) continue;
    sums[index % machines]! += values[index]!;
    counts[index % machines]!++;
  }
  const count = counts.reduce((total, part) => total + part, 0);
  if (count === 0)
    throw new Error(`too short: no machine has a value in the ${trainLength} training buckets`);
  const fleetMean = sums.reduce((total, part) => total + part, 0) / count;
  const centres = Array.from(sums, (sum, machine) => (counts[machine] ? sum / counts[machine] : fleetMean));
  let squares = 0;
  for (let index = 0; index < trainLength * machines; index++)
    squares += (values[index]! - centres[index % machines]!) ** 2 || 0;
  return { centres, scale: Math.sqrt(squares / count) || 1 };
}

/** [L, M], centred and scaled. Gaps are carried forward, and a machine is 0 until its first sample. */
export function centred(fleet: Fleet, { centres, scale }: Centring): Float32Array {
  const values = carryForward(fleet, centres);
  for (let index = 0; index < values.length; )
    for (const centre of centres) values[index] = (values[index++]! - centre) / scale;
  return values;
}
