import { z } from "zod";
import type { NetworkShape } from "./network.js";
import { CELL_LAYER, HEAD_LAYER } from "./weight-layout.js";

// Weights are always set afterwards, and the default orthogonal initialiser is slow and prints warnings.
const ZEROS = { class_name: "Zeros", config: {} };

/** A network's layers in the Keras form that TensorFlow.js reads. */
export function topologyOf({ steps, inputs, units, outputs }: NetworkShape): object {
  const cell = {
    name: CELL_LAYER,
    batch_input_shape: [null, steps, inputs],
    dtype: "float32",
    units,
    activation: "tanh",
    // The default is a piecewise-linear sigmoid; the papers use the true one.
    recurrent_activation: "sigmoid",
    reset_after: false,
    kernel_initializer: ZEROS,
    recurrent_initializer: ZEROS,
  };
  const head = { name: HEAD_LAYER, units: outputs, activation: "linear", kernel_initializer: ZEROS };
  const layers = [
    { class_name: "GRU", config: cell },
    { class_name: "Dense", config: head },
  ];
  return { class_name: "Sequential", config: { name: "network", layers } };
}

const count = z.int().positive();
const cellLayer = z.object({
  class_name: z.literal("GRU"),
  config: z.object({
    batch_input_shape: z.tuple([z.null(), count, count]),
    units: count,
    activation: z.literal("tanh"),
    recurrent_activation: z.literal("sigmoid"),
  }),
});
const headLayer = z.object({
  class_name: z.literal("Dense"),
  config: z.object({ units: count, activation: z.literal("linear") }),
});
const topology = z.object({ config: z.object({ layers: z.tuple([cellLayer, headLayer]) }) });

/** The inverse of `topologyOf`, or undefined for layers that the engines cannot run. */
export function shapeOf(modelTopology: unknown): NetworkShape | undefined {
  const parsed = topology.safeParse(modelTopology);
  if (!parsed.success) return undefined;
  const [{ config: cell }, { config: head }] = parsed.data.config.layers;
  const [, steps, inputs] = cell.batch_input_shape;
  return { cell: "gru", steps, inputs, units: cell.units, outputs: head.units };
}
