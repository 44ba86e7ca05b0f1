import type { LayersModel, layers } from "@tensorflow/tfjs";
import type { Network, NetworkShape } from "./network.js";
import type { Tf } from "./tensorflow.js";
import { weightLayout } from "./weight-layout.js";

/** Lends `work` the network as a layers model, and frees the model's tensors afterwards. */
export function withModel<Result>(tf: Tf, network: Network, work: (model: LayersModel) => Result): Result {
  const model = buildLayers(tf, network.shape);
  try {
    tf.tidy(() => {
      const layout = weightLayout(network.shape);
      model.setWeights(layout.map(({ dimensions }, index) => tf.tensor(network.weights[index]!, dimensions)));
    });
    return work(model);
  } finally {
    model.dispose();
  }
}

/** The same layers as topology.ts saves. TensorFlow.js reads that form only asynchronously. */
function buildLayers(tf: Tf, shape: NetworkShape): LayersModel {
  const head = tf.layers.dense({ units: shape.outputs, kernelInitializer: "zeros" });
  return tf.sequential({ layers: [...cellLayers(tf, shape), head] });
}

function cellLayers(tf: Tf, { cell, steps, inputs, units }: NetworkShape): layers.Layer[] {
  const inputShape = [steps, inputs];
  const hidden = { units, activation: "tanh", kernelInitializer: "zeros" } as const;
  const recurrent = { ...hidden, inputShape, recurrentInitializer: "zeros" } as const;
  switch (cell) {
    case "gru":
    case "lstm":
      return [tf.layers[cell]({ ...recurrent, recurrentActivation: "sigmoid" })];
    case "rnn":
      return [tf.layers.simpleRNN(recurrent)];
    case "dense":
      return [tf.layers.flatten({ inputShape }), tf.layers.dense(hidden)];
  }
}
