import { carryForward, type Fleet } from "./fleet.js";

/** Eq. 5 with one scale for the fleet: a scale per machine would blow up the noise of idle ones. */
export interface Centring {
  /** [M] */
  centres: number[];
  scale: number;
}

/** From the first `trainLength` buckets. A machine without values there takes the fleet's mean. */
export function fitCentring({ values, machines }: Fleet, trainLength: number): Centring {
  const training = values.subarray(0, trainLength * machines);
  const sums = new Float64Array(machines);
  const counts = new Float64Array(machines);
  training.forEach((value, index) => {
    if (Number.isNaN(value)) return;
    sums[index % machines]! += value;
    counts[index % machines]!++;
  });
  const count = counts.reduce((total, part) => total + part, 0);
  if (count === 0)
    throw new Error(`too short: no machine has a value in the ${trainLength} training buckets`);
  const fleetMean = sums.reduce((total, part) => total + part, 0) / count;
  const centres = Array.from(sums, (sum, machine) => (counts[machine] ? sum / counts[machine] : fleetMean));
  const squares = training.reduce(
    (total, value, index) =>
      Number.isNaN(value) ? total : total + (value - centres[index % machines]!) ** 2,
    0,
  );
  return { centres, scale: Math.sqrt(squares / count) || 1 };
}

/** [L, M], centred and scaled. Gaps are carried forward, and a machine is 0 until its first sample. */
export function centred(fleet: Fleet, { centres, scale }: Centring): Float32Array {
  if (fleet.machines !== centres.length) {
    throw new RangeError(`The model knows ${centres.length} machines, but was given ${fleet.machines}.`);
  }
  const values = carryForward(fleet, centres);
  for (let index = 0; index < values.length; index++) {
    values[index] = (values[index]! - centres[index % fleet.machines]!) / scale;
  }
  return values;
}
