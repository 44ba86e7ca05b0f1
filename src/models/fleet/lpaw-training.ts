import type { Epoch } from "../forecaster.js";
import { initialNetwork } from "../network/initial-network.js";
import type { Engine, Examples, Network, NetworkShape } from "../network/network.js";
import type { FleetContext } from "./fleet.js";
import type { LpawSettings } from "./fleet-settings.js";

/** Batches shrink until an epoch has this many, or a short input would get too few steps to learn. */
const FEWEST_BATCHES = 16;

/** Algorithm 2, lines 5 to 8: the rate of each epoch. */
export function steppedRates({
  epochs,
  learning_rate,
  decay,
  decay_after,
  decay_every,
}: LpawSettings): number[] {
  return Array.from({ length: epochs }, (_, epoch) => {
    const decays = epoch < decay_after ? 0 : 1 + Math.floor((epoch - decay_after) / decay_every);
    return learning_rate * decay ** decays;
  });
}

/**
 * Mini-batch SGD that keeps the epoch of the lowest validation loss, or training loss where nothing validates. The
 * paper's runs every epoch, at the rate and batch size as given, and keeps the last.
 */
export function trainPredictor(
  { engine, seed }: FleetContext,
  settings: LpawSettings,
  shape: NetworkShape,
  training: Examples,
  validation: Examples,
  isPapers: boolean,
): { network: Network; epochs: Epoch[] } {
  const start = initialNetwork(shape, seed);
  // An empty head forecasts the training mean, so an output that never has a target stays there.
  if (!isPapers) start.weights.at(-2)!.fill(0);
  const count = training.targets.length / shape.outputs;
  const epochs: Epoch[] = [];
  let best = { network: start, loss: Number.POSITIVE_INFINITY, epoch: -1 };
  let started = performance.now();
  engine.train(start, training, {
    loss: "squared",
    optimizer: "sgd",
    learningRates: steppedRates(settings).map((rate) => (isPapers ? rate : rate * rateScale(shape))),
    batchSize: Math.min(settings.batch_size, isPapers ? count : Math.ceil(count / FEWEST_BATCHES)),
    seed,
    onEpoch(epoch, loss, network) {
      const validationLoss = validation.targets.length > 0 ? lossOn(engine, network, validation) : loss;
      epochs.push({ loss, validationLoss, seconds: (performance.now() - started) / 1000 });
      started = performance.now();
      if (validationLoss < (isPapers ? Infinity : best.loss)) best = { network, loss: validationLoss, epoch };
      return Number.isFinite(loss) && epoch - best.epoch < settings.patience;
    },
  });
  if (best.epoch < 0) throw new Error("the training diverged in its first epoch; lower lpaw.learning_rate");
  return { network: best.network, epochs };
}

/**
 * The engine averages the loss over all O outputs, which leaves each of them 1/O of the rate. The hidden layer
 * sums their gradients, and a sum of O unrelated terms grows as the root of O, so this keeps its steps one size.
 */
function rateScale({ outputs }: NetworkShape): number {
  return Math.sqrt(outputs);
}

function lossOn(engine: Engine, network: Network, { inputs, targets }: Examples): number {
  const outputs = engine.predict(network, inputs);
  let squares = 0;
  let known = 0;
  targets.forEach((target, index) => {
    if (Number.isNaN(target)) return;
    squares += (outputs[index]! - target) ** 2;
    known++;
  });
  return squares / known;
}
