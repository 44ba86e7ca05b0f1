import { seededRandom, shuffle } from "../../random.js";
import type { Network, TrainingPlan } from "./network.js";

/** An engine's training in progress. */
export interface Training {
  /** Returns the mean loss per known target, each taken before its batch's step; NaN if none is known. */
  runEpoch(order: Int32Array, learningRate: number): number;
  /** A copy of the network as it stands. */
  snapshot(): Network;
}

/** The loop that both engines share, so that a seed orders the examples alike on each. */
export function runEpochs(training: Training, exampleCount: number, plan: TrainingPlan): Network {
  const random = seededRandom(plan.seed, "shuffle");
  const order = new Int32Array(exampleCount).map((_, index) => index);
  for (const [epoch, learningRate] of plan.learningRates.entries()) {
    shuffle(order, random);
    const loss = training.runEpoch(order, learningRate);
    if (plan.onEpoch?.(epoch, loss, training.snapshot()) === false) break;
  }
  return training.snapshot();
}
