// Dimension letters of this folder, beside the fleet's: N examples, D inputs, H hidden units.

import { type Centring, centred } from "../centring.js";
import type { Fleet } from "../fleet.js";
import type { TsaSettings } from "../fleet-settings.js";
import type { Moment } from "../moments.js";

/** A trained auto-encoder, as plain data. Only the kept units remain. */
export interface Tsa extends Centring {
  input: TsaSettings["input"];
  /** D: the machines, or the buckets of a window. */
  inputs: number;
  k: number;
  /** The decoder reads each activation less this. */
  rho: number;
  /** [K, D] */
  encoder: number[];
  /** [K] */
  encoderBias: number[];
  /** [D, K] */
  decoder: number[];
  /** [D] */
  decoderBias: number[];
}

type Layout = Pick<Tsa, "input" | "inputs">;

export function streamCount({ input }: Layout, machines: number): number {
  return input === "fleet" ? 1 : machines;
}

/** [D] out of `values` [L, M]. The part of a window that precedes the first bucket is `before`. */
export function inputAt(
  { input, inputs }: Layout,
  values: Float32Array,
  machines: number,
  { stream, bucket }: Moment,
  before = 0,
): Float32Array {
  if (input === "fleet") return values.subarray(bucket * machines, (bucket + 1) * machines);
  const window = new Float32Array(inputs).fill(before);
  for (let age = 0; age < inputs && age <= bucket; age++) {
    window[inputs - 1 - age] = values[(bucket - age) * machines + stream]!;
  }
  return window;
}

/** [K]: Wx + b (Algorithm 1, line 9), from `values` [L, M] that are already centred. */
export function encode(tsa: Tsa, values: Float32Array, moment: Moment): Float32Array {
  const input = inputAt(tsa, values, tsa.centres.length, moment);
  const code = new Float32Array(tsa.k);
  for (let unit = 0; unit < tsa.k; unit++)
    code[unit] = tsa.encoderBias[unit]! + dot(tsa.encoder, unit, input);
  return code;
}

/** Writes the machines that a stream's `code` [K] stands for into `row` [M], in the input's units. */
export function decode(tsa: Tsa, code: Float32Array, stream: number, row: Float32Array): void {
  const activations = code.map((value) => 1 / (1 + Math.exp(-value)) - tsa.rho);
  const write = (machine: number, output: number): void => {
    const value = tsa.decoderBias[output]! + dot(tsa.decoder, output, activations);
    row[machine] = tsa.centres[machine]! + tsa.scale * value;
  };
  if (tsa.input === "window") write(stream, tsa.inputs - 1);
  else for (let machine = 0; machine < tsa.inputs; machine++) write(machine, machine);
}

/** [L, K] in fleet mode and [L, M, K] in window mode. A bucket's code depends on no later bucket. */
export function codesOf(tsa: Tsa, fleet: Fleet): Float32Array {
  const streams = streamCount(tsa, fleet.machines);
  const codes = new Float32Array(fleet.length * streams * tsa.k);
  forEachCode(tsa, fleet, (code, { stream, bucket }) => codes.set(code, (bucket * streams + stream) * tsa.k));
  return codes;
}

/** [L, M]: the fleet encoded and decoded again, in the input's units. */
export function reconstruct(tsa: Tsa, fleet: Fleet): Float32Array {
  const values = new Float32Array(fleet.length * fleet.machines);
  forEachCode(tsa, fleet, (code, { stream, bucket }) =>
    decode(tsa, code, stream, values.subarray(bucket * fleet.machines)),
  );
  return values;
}

function forEachCode(tsa: Tsa, fleet: Fleet, visit: (code: Float32Array, moment: Moment) => void): void {
  const values = centred(fleet, tsa);
  const streams = streamCount(tsa, fleet.machines);
  for (let bucket = 0; bucket < fleet.length; bucket++) {
    for (let stream = 0; stream < streams; stream++) {
      const moment = { stream, bucket };
      visit(encode(tsa, values, moment), moment);
    }
  }
}

/** Four sums side by side take under half the time of one. */
function dot(matrix: number[], row: number, vector: Float32Array): number {
  const { length } = vector;
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let index = 0;
  let cell = row * length;
  for (; index + 3 < length; index += 4, cell += 4) {
    a += matrix[cell]! * vector[index]!;
    b += matrix[cell + 1]! * vector[index + 1]!;
    c += matrix[cell + 2]! * vector[index + 2]!;
    d += matrix[cell + 3]! * vector[index + 3]!;
  }
  while (index < length) a += matrix[cell++]! * vector[index++]!;
  return a + b + c + d;
}
