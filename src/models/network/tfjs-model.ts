import type { LayersModel } from "@tensorflow/tfjs";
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
function buildLayers(tf: Tf, { steps, inputs, units, outputs }: NetworkShape): LayersModel {
  const cell = tf.layers.gru({
    inputShape: [steps, inputs],
    units,
    recurrentActivation: "sigmoid",
    kernelInitializer: "zeros",
    recurrentInitializer: "zeros",
  });
  return tf.sequential({ layers: [cell, tf.layers.dense({ units: outputs, kernelInitializer: "zeros" })] });
}
