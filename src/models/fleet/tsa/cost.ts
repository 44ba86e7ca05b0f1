import type { Tensor, Tensor2D } from "@tensorflow/tfjs";
import type { Tf } from "../../network/tensorflow.js";
import type { TsaSettings } from "../fleet-settings.js";

/** The active units' encoder [D, K], its bias [K], their decoder [K, D], and its bias [D]. */
export type Layers = [Tensor, Tensor, Tensor, Tensor];

export interface Batch {
  /** [N, D], with gaps filled. */
  inputs: Tensor2D;
  /** [N, D]: 1 where the input was observed, else 0. */
  known: Tensor2D;
}

export type Penalties = Pick<TsaSettings, "rho" | "beta" | "weight_decay">;

/** Keeps the logarithms of a saturated unit finite. */
const MARGIN = 1e-6;

/**
 * J_TSA (Algorithm 1, line 8) on a batch out of `exampleCount`, its sum of squared errors, and its gradient.
 * Call it inside `tf.tidy`.
 *
 * The gradient is written out because autograd multiplies with transposed operands, for which the wasm back end
 * has no fast path.
 */
export function differentiateCost(
  tf: Tf,
  [encoder, encoderBias, decoder, decoderBias]: Layers,
  { inputs, known }: Batch,
  { rho, beta, weight_decay }: Penalties,
  exampleCount: number,
): { cost: number; squares: number; gradients: Layers } {
  const size = inputs.shape[0];
  const decay = weight_decay / exampleCount;
  const activations = tf.sigmoid(tf.add(tf.matMul(inputs, encoder), encoderBias));
  // Subtracting rho only moves the decoder's bias, and stops the activations' mean from swamping its gradient.
  const deviations = tf.sub(activations, rho);
  const errors = tf.mul(tf.sub(tf.add(tf.matMul(deviations, decoder), decoderBias), inputs), known);
  const busy = tf.clipByValue(tf.mean(activations, 0), MARGIN, 1 - MARGIN); // Eq. 7
  const idle = tf.sub(1, busy);

  const sumOfSquares = (tensor: Tensor): number => tf.sum(tf.square(tensor)).dataSync()[0]!;
  const squares = sumOfSquares(errors);
  const divergence = (busy.dataSync() as Float32Array).reduce(
    (sum, mean) => sum + rho * Math.log(rho / mean) + (1 - rho) * Math.log((1 - rho) / (1 - mean)),
    0,
  );
  const weights = sumOfSquares(encoder) + sumOfSquares(decoder);
  const cost = squares / (2 * size) + (decay / 2) * weights + beta * divergence; // Eq. 8, and the penalty

  const sparsity = tf.mul(tf.sub(tf.div(1 - rho, idle), tf.div(rho, busy)), beta);
  const slopes = tf.mul(activations, tf.sub(1, activations));
  const deltas = tf.mul(tf.add(tf.matMul(errors, tf.transpose(decoder)), sparsity), slopes); // Eq. 9
  const kernelGradient = (kernel: Tensor, below: Tensor, above: Tensor): Tensor =>
    tf.add(tf.div(tf.matMul(tf.transpose(below), above), size), tf.mul(kernel, decay));
  const gradients: Layers = [
    kernelGradient(encoder, inputs, deltas),
    tf.mean(deltas, 0),
    kernelGradient(decoder, deviations, errors),
    tf.mean(errors, 0),
  ];
  return { cost, squares, gradients };
}
