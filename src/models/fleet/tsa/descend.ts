import { type Random, shuffle } from "../../../random.js";
import type { Tf } from "../../network/tensorflow.js";
import type { TsaSettings } from "../fleet-settings.js";
import { adam } from "./adam.js";
import { type Batch, differentiateCost, type Layers } from "./cost.js";
import type { TsaExamples } from "./examples.js";
import { type Start, stackRows, topUnits, type Unit } from "./units.js";

export interface TsaEpoch {
  /** J_TSA, on the centred and scaled inputs. */
  cost: number;
  /** The mean squared error per observed value. */
  reconstruction: number;
  seconds: number;
}

export interface Descent {
  /** The units that were active in the last epoch. */
  active: Unit[];
  decoderBias: Float32Array;
  costs: TsaEpoch[];
}

const BATCH_SIZE = 256;
/** The first steps' size, as a share of a typical weight's. It falls to nothing along the epochs. */
const RATE = 0.01;

/** Algorithm 1's loop. Units outside the top k are left out of the arithmetic, which equals zeroing them. */
export function descend(
  tf: Tf,
  examples: TsaExamples,
  { units, gains, ...start }: Start,
  settings: TsaSettings,
  random: Random,
): Descent {
  const { count, width } = examples;
  const k = settings.top_sparse ? start.k : units.length;
  const decoderBias = new Float32Array(width);
  const knownCount = examples.known.reduce((sum, known) => sum + known, 0);
  const move = adam();

  const learn = (active: Unit[], batch: Batch, step: number): { cost: number; squares: number } => {
    const layers = layersOf(tf, active, decoderBias);
    const { cost, squares, gradients } = differentiateCost(tf, layers, batch, settings, count);
    const [encoders, biases, decoders, outputs] = [tf.transpose(gradients[0]), ...gradients.slice(1)].map(
      (gradient) => gradient.dataSync() as Float32Array,
    );
    for (const [index, unit] of active.entries()) {
      move(unit.encoder, encoders!.subarray(index * width), step * gains.encoder);
      move(unit.bias, biases!.subarray(index), step * gains.encoder);
      move(unit.decoder, decoders!.subarray(index * width), step * gains.decoder);
    }
    move(decoderBias, outputs!, step);
    return { cost, squares };
  };

  let active = units.slice(0, k);
  const costs: TsaEpoch[] = [];
  tf.tidy(() => {
    const batches = batchesOf(tf, examples);
    const inputs = batches.map((batch) => batch.inputs);
    const order = batches.map((_, index) => index);
    for (let epoch = 0; epoch < settings.epochs; epoch++) {
      const started = performance.now();
      const step = (RATE / Math.sqrt(width)) * (1 - epoch / settings.epochs);
      const row = { cost: 0, reconstruction: 0 };
      active = topUnits(tf, units, inputs, k);
      shuffle(order, random);
      for (const batch of order.map((index) => batches[index]!)) {
        const { cost, squares } = tf.tidy(() => learn(active, batch, step));
        row.cost += (cost * batch.inputs.shape[0]) / count;
        row.reconstruction += squares / knownCount;
      }
      costs.push({ ...row, seconds: (performance.now() - started) / 1000 });
    }
  });
  return { active, decoderBias, costs };
}

function layersOf(tf: Tf, units: Unit[], decoderBias: Float32Array): Layers {
  const encoders = units.map((unit) => unit.encoder);
  const biases = units.map((unit) => unit.bias[0]!);
  const decoders = units.map((unit) => unit.decoder);
  return [
    tf.transpose(stackRows(tf, encoders)),
    tf.tensor1d(biases),
    stackRows(tf, decoders),
    tf.tensor1d(decoderBias),
  ];
}

/** Of nearly equal sizes, so that no small remainder takes a noisy step. */
function batchesOf(tf: Tf, { inputs, known, count, width }: TsaExamples): Batch[] {
  const length = Math.ceil(count / BATCH_SIZE);
  return Array.from({ length }, (_, index) => {
    const from = Math.floor((index * count) / length);
    const to = Math.floor(((index + 1) * count) / length);
    return {
      inputs: tf.tensor2d(inputs.slice(from * width, to * width), [to - from, width]),
      known: tf.tensor2d(known.slice(from * width, to * width), [to - from, width]),
    };
  });
}
