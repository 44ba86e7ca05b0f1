// Dimension letters, used throughout this folder:
//   N examples, B batch, T time steps, I inputs per step, H hidden units, O outputs.

/** "dense" is a tanh layer over the flattened window; the others are recurrent. */
export const CELLS = ["gru", "lstm", "rnn", "dense"] as const;
export type CellName = (typeof CELLS)[number];

/** One hidden layer whose last state feeds a linear layer. */
export interface NetworkShape {
  cell: CellName;
  steps: number;
  inputs: number;
  units: number;
  outputs: number;
}

/** A network as plain data. Weights are in the order and layout of TensorFlow.js's `getWeights()`. */
export interface Network {
  shape: NetworkShape;
  weights: Float32Array[];
}

export interface Examples {
  /** [N, T, I] */
  inputs: Float32Array;
  /** [N, O]. NaN marks a target that is unknown and stays out of the loss. */
  targets: Float32Array;
  /** [N]. For the record only: the last bucket of each window. */
  cutoffs?: Int32Array;
}

export interface TrainingPlan {
  /** Averaged over a batch's known targets. */
  loss: "squared" | "absolute";
  optimizer: "adam" | "sgd";
  /** One rate per epoch, so the length is the number of epochs. */
  learningRates: number[];
  batchSize: number;
  /** Orders the examples in each epoch. */
  seed: number;
  /** Sees the network after each epoch, and stops the training by returning false. */
  onEpoch?: (epoch: number, loss: number, network: Network) => boolean | undefined;
}

export type EngineName = "fused" | "tfjs";

/** A way to train and apply networks. Engines agree with each other up to rounding. */
export interface Engine {
  /** What does the arithmetic, for the run's record. */
  readonly name: "fused" | "tfjs-node" | "tfjs-wasm";
  /** Returns the trained copy and leaves `network` as it is. */
  train(network: Network, examples: Examples, plan: TrainingPlan): Network;
  /** [N, T, I] to [N, O]. */
  predict(network: Network, inputs: Float32Array): Float32Array;
}
