import type {
  AdamOptimizer,
  LayersModel,
  Optimizer,
  Scalar,
  SGDOptimizer,
  Tensor,
  Variable,
} from "@tensorflow/tfjs";
import { checkInputs, checkTraining } from "./checks.js";
import { runEpochs, type Training } from "./epochs.js";
import type { Engine, Examples, Network, NetworkShape, TrainingPlan } from "./network.js";
import type { TensorFlow, Tf } from "./tensorflow.js";
import { withModel } from "./tfjs-model.js";

const PREDICTION_BATCH = 256;

/** The engine of stock layers and automatic differentiation. */
export function tfjsEngine({ tf, name }: TensorFlow): Engine {
  return {
    name,
    train: (network, examples, plan) => train(tf, network, examples, plan),
    predict: (network, inputs) => predict(tf, network, inputs),
  };
}

// Not `model.fit`, which is asynchronous and shuffles with Math.random.
function train(tf: Tf, network: Network, examples: Examples, plan: TrainingPlan): Network {
  const count = checkTraining(network, examples, plan);
  const { shape } = network;
  return withModel(tf, network, (model) => {
    const optimizer = plan.optimizer === "adam" ? tf.train.adam() : tf.train.sgd(0);
    const training: Training = {
      runEpoch(order, learningRate) {
        setLearningRate(optimizer, learningRate);
        let lossSum = 0;
        let knownSum = 0;
        for (let first = 0; first < count; first += plan.batchSize) {
          const batch = pickExamples(examples, shape, order.subarray(first, first + plan.batchSize));
          const known = batch.targets.filter((target) => !Number.isNaN(target)).length;
          if (known === 0) continue;
          lossSum += known * step(tf, model, optimizer, () => meanLoss(tf, model, shape, batch, plan.loss));
          knownSum += known;
        }
        return lossSum / knownSum;
      },
      snapshot: () => ({
        shape,
        weights: model.getWeights().map((each) => new Float32Array(each.dataSync())),
      }),
    };
    try {
      return runEpochs(training, count, plan);
    } finally {
      optimizer.dispose();
    }
  });
}

function setLearningRate(optimizer: AdamOptimizer | SGDOptimizer, learningRate: number): void {
  if ("setLearningRate" in optimizer) optimizer.setLearningRate(learningRate);
  // Adam has no setter but reads this field at every step, and a new optimiser would lose its moments.
  else Object.assign(optimizer, { learningRate });
}

// Done outside TensorFlow.js, so that the examples are never all in the back end's memory.
function pickExamples(examples: Examples, shape: NetworkShape, picks: Int32Array): Examples {
  const pickRows = (rows: Float32Array, width: number): Float32Array => {
    const picked = new Float32Array(picks.length * width);
    for (const [row, pick] of picks.entries()) {
      picked.set(rows.subarray(pick * width, (pick + 1) * width), row * width);
    }
    return picked;
  };
  return {
    inputs: pickRows(examples.inputs, shape.steps * shape.inputs),
    targets: pickRows(examples.targets, shape.outputs),
  };
}

/** Returns the loss before the step. */
function step(tf: Tf, model: LayersModel, optimizer: Optimizer, loss: () => Scalar): number {
  const variables = model.getWeights() as Variable[];
  return tf.tidy(() => optimizer.minimize(loss, true, variables)!.dataSync()[0]!);
}

function meanLoss(
  tf: Tf,
  model: LayersModel,
  shape: NetworkShape,
  batch: Examples,
  loss: TrainingPlan["loss"],
): Scalar {
  const outputs = forward(tf, model, shape, batch.inputs);
  const like = (values: Float32Array): Tensor => tf.tensor(values, outputs.shape);
  const mask = like(batch.targets.map((target) => (Number.isNaN(target) ? 0 : 1)));
  const errors = outputs
    .sub(like(batch.targets.map((target) => (Number.isNaN(target) ? 0 : target))))
    .mul(mask);
  // Not `abs`, whose gradient at 0 is −1 and would push an exact fit away.
  const losses = errors.mul(loss === "squared" ? errors : errors.sign());
  return losses.sum().div(mask.sum());
}

function forward(tf: Tf, model: LayersModel, shape: NetworkShape, inputs: Float32Array): Tensor {
  const batch = inputs.length / (shape.steps * shape.inputs);
  // Outside training mode, the model frees intermediate results that the gradient needs.
  return model.apply(tf.tensor(inputs, [batch, shape.steps, shape.inputs]), { training: true }) as Tensor;
}

function predict(tf: Tf, network: Network, inputs: Float32Array): Float32Array {
  const count = checkInputs(network, inputs);
  const { shape } = network;
  const exampleSize = shape.steps * shape.inputs;
  return withModel(tf, network, (model) => {
    const predictions = new Float32Array(count * shape.outputs);
    for (let first = 0; first < count; first += PREDICTION_BATCH) {
      const batch = inputs.subarray(first * exampleSize, (first + PREDICTION_BATCH) * exampleSize);
      tf.tidy(() => predictions.set(forward(tf, model, shape, batch).dataSync(), first * shape.outputs));
    }
    return predictions;
  });
}
