import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { CELLS, type NetworkShape } from "./network.js";
import { CELL_LAYER, HEAD_LAYER } from "./weight-layout.js";

// Weights are always set afterwards, and the default orthogonal initialiser is slow and prints warnings.
const ZEROS = { class_name: "Zeros", config: {} };

// The default is a piecewise-linear sigmoid; the papers use the true one.
const SIGMOID_GATES = { recurrent_activation: "sigmoid" };

const RECURRENT_LAYERS = {
  gru: { className: "GRU", settings: { ...SIGMOID_GATES, reset_after: false } },
  lstm: { className: "LSTM", settings: { ...SIGMOID_GATES, unit_forget_bias: true } },
  rnn: { className: "SimpleRNN", settings: {} },
};

interface Layer {
  class_name: string;
  config: object;
}

/** A network's layers in the Keras form that TensorFlow.js reads. */
export function topologyOf(shape: NetworkShape): object {
  const head = { name: HEAD_LAYER, units: shape.outputs, activation: "linear", kernel_initializer: ZEROS };
  const layers = [...cellLayers(shape), { class_name: "Dense", config: head }];
  return { class_name: "Sequential", config: { name: "network", layers } };
}

function cellLayers({ cell, steps, inputs, units }: NetworkShape): Layer[] {
  const input = { batch_input_shape: [null, steps, inputs], dtype: "float32" };
  const hidden = { units, activation: "tanh" };
  if (cell === "dense") {
    return [
      { class_name: "Flatten", config: { name: "window", ...input } },
      { class_name: "Dense", config: { name: CELL_LAYER, ...hidden, kernel_initializer: ZEROS } },
    ];
  }
  const { className, settings } = RECURRENT_LAYERS[cell];
  const initializers = { kernel_initializer: ZEROS, recurrent_initializer: ZEROS };
  return [
    {
      class_name: className,
      config: { name: CELL_LAYER, ...input, ...hidden, ...settings, ...initializers },
    },
  ];
}

const count = z.int().positive();
const sizedLayer = z.object({
  config: z.object({
    batch_input_shape: z.tuple([z.null(), count, count]).optional(),
    units: count.optional(),
  }),
});
const sizedTopology = z.object({ config: z.object({ layers: z.array(sizedLayer) }) });

/** The inverse of `topologyOf`, or undefined for anything else: the engines would ignore other settings. */
export function shapeOf(modelTopology: unknown): NetworkShape | undefined {
  const layers = sizedTopology.safeParse(modelTopology).data?.config.layers ?? [];
  const [, steps, inputs] = layers[0]?.config.batch_input_shape ?? [];
  const [units, outputs] = layers.slice(-2).map(({ config }) => config.units);
  if (!steps || !inputs || !units || !outputs) return undefined;
  const candidates = CELLS.map((cell) => ({ cell, steps, inputs, units, outputs }));
  return candidates.find((shape) => isDeepStrictEqual(topologyOf(shape), modelTopology));
}
