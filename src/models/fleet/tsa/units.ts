import type { Tensor2D } from "@tensorflow/tfjs";
import { normal, type Random } from "../../../random.js";
import type { Tf } from "../../network/tensorflow.js";
import type { TsaSettings } from "../fleet-settings.js";
import type { Directions } from "./components.js";

/** One hidden unit. */
export interface Unit {
  /** [D] */
  encoder: Float32Array;
  /** [1] */
  bias: Float32Array;
  /** [D] */
  decoder: Float32Array;
}

/** The root mean square of the widest code. The sigmoid is within 1% of a line this close to its middle. */
const CODE_SPREAD = 0.25;
/** A random start lies far from where it has to end, so it takes longer steps. */
const RANDOM_GAIN = 10;

export interface Start {
  units: Unit[];
  k: number;
  /** The typical lengths of a unit's encoder and decoder, which the steps are in proportion to. */
  gains: { encoder: number; decoder: number };
}

/** Glorot's normal weights. */
export function randomStart(width: number, k: number, { widening }: TsaSettings, random: Random): Start {
  const length = Math.ceil(k * widening);
  const draw = (): Float32Array =>
    Float32Array.from({ length: width }, () => normal(random) * Math.sqrt(2 / (width + length)));
  const units = Array.from({ length }, () => ({
    encoder: draw(),
    bias: new Float32Array(1),
    decoder: draw(),
  }));
  return { units, k, gains: { encoder: RANDOM_GAIN, decoder: RANDOM_GAIN } };
}

/** A unit along each direction, then the spare ones: random, silent, and ranked lower where there is a ranking. */
export function startAlong(directions: Directions, settings: TsaSettings, random: Random): Start {
  const { vectors } = directions;
  const width = vectors[0]!.length;
  // At these lengths a unit's encoder and decoder undo each other in the sigmoid's linear range.
  const encoder = CODE_SPREAD / Math.max(directions.spread, 1);
  const gains = { encoder, decoder: 1 / (encoder * settings.rho * (1 - settings.rho)) };
  const bias = Math.log(settings.rho / (1 - settings.rho));
  const leading = vectors.map((vector) => ({
    encoder: vector.map((value) => value * gains.encoder),
    bias: Float32Array.of(bias),
    decoder: vector.map((value) => value * gains.decoder),
  }));
  const spare = Array.from(
    { length: Math.ceil(vectors.length * settings.widening) - vectors.length },
    () => ({
      encoder: Float32Array.from(
        { length: width },
        () => (normal(random) * gains.encoder) / Math.sqrt(width),
      ),
      bias: Float32Array.of(settings.top_sparse ? bias - CODE_SPREAD : bias),
      decoder: new Float32Array(width),
    }),
  );
  return { units: [...leading, ...spare], k: vectors.length, gains };
}

/** [units, D] */
export function stackRows(tf: Tf, rows: Float32Array[]): Tensor2D {
  const width = rows[0]!.length;
  const values = new Float32Array(rows.length * width);
  for (const [index, row] of rows.entries()) values.set(row, index * width);
  return tf.tensor2d(values, [rows.length, width]);
}

/** The `k` units of the highest mean activation over all batches (Algorithm 1, lines 4 to 7), in their own order. */
export function topUnits(tf: Tf, units: Unit[], batches: Tensor2D[], k: number): Unit[] {
  if (k >= units.length) return units;
  const totals = tf.tidy(() => {
    const encoder = tf.transpose(
      stackRows(
        tf,
        units.map((unit) => unit.encoder),
      ),
    );
    const bias = tf.tensor1d(units.map((unit) => unit.bias[0]!));
    const sums = batches.map((inputs) =>
      tf.tidy(() => tf.sum(tf.sigmoid(tf.add(tf.matMul(inputs, encoder), bias)), 0)),
    );
    return tf.addN(sums).dataSync();
  });
  const ranking = units.map((_, index) => index).sort((a, b) => totals[b]! - totals[a]! || a - b);
  const top = new Set(ranking.slice(0, k));
  return units.filter((_, index) => top.has(index));
}
