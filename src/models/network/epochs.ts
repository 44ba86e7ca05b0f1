import { seededRandom, shuffle } from "../../random.js";
import type { Network, TrainingPlan } from "./network.js";

/** An engine's training in progress. */
export interface Training {
  /** Returns the mean loss per known target, each taken before its batch's step; NaN if none is known. */
  runEpoch(order: Int32Array, learningRate: number): number;
  /** A copy of the network as it stands. */
  snapshot(): Network;
}

/** Returns the function that gives each epoch's order of the examples. It fills the same array every time. */
export function epochOrders(exampleCount: number, seed: number): () => Int32Array {
  const random = seededRandom(seed, "shuffle");
  const order = new Int32Array(exampleCount).map((_, index) => index);
  return () => {
    shuffle(order, random);
    return order;
  };
}

/** The loop that both engines share, so that a seed orders the examples alike on each. */
export function runEpochs(training: Training, exampleCount: number, plan: TrainingPlan): Network {
  const nextOrder = epochOrders(exampleCount, plan.seed);
  for (const [epoch, learningRate] of plan.learningRates.entries()) {
    const loss = training.runEpoch(nextOrder(), learningRate);
    if (plan.onEpoch?.(epoch, loss, training.snapshot()) === false) break;
  }
  return training.snapshot();
}
