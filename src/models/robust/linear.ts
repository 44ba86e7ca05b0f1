// A median regression per band of steps, which corrects a fixed rule as far as the history bears it out.

import {
  defineForecaster,
  type Forecaster,
  type Learned,
  type ModelContext,
  requireHistory,
} from "../forecaster.js";
import type { History } from "../history.js";
import { featuresOf, priorCoefficients } from "./features.js";
import { type Frame, finishForecast, frameOf, thin, trainingLengths } from "./frame.js";
import { dot, medianRegression, type Row } from "./median-regression.js";
import { outlookOf, squash, unsquash } from "./outlook.js";

interface LinearState {
  frame: Frame;
  /** [step][input] */
  coefficients: number[][];
}

const MAX_CUTOFFS = 1200;
const MAX_ROWS = 4000;
/** The pull toward the fixed rule, which weakens as cutoffs add up. */
const RIDGE = 25;

export function robustLinear({ horizon, seasons }: ModelContext): Forecaster {
  function learn(history: History): Learned<LinearState> {
    requireHistory(history, 8);
    const frame = frameOf(history, seasons);
    const cutoffs = trainingLengths(history, frame, MAX_CUTOFFS)
      .map((length) => {
        const outlook = outlookOf(history.rewind(length).values, frame);
        return { length, outlook, features: featuresOf(outlook, frame, horizon) };
      })
      .filter(({ outlook }) => outlook.spread > 0);

    const coefficients = stepBands(horizon).flatMap((steps) => {
      const priors = steps.map((step) => priorCoefficients(step, frame));
      const pairs = cutoffs.flatMap((cutoff) =>
        steps
          .filter((step) => Number.isFinite(history.values[cutoff.length + step]))
          .map((step) => ({ cutoff, step })),
      );
      const rows = thin(pairs, MAX_ROWS).map(({ cutoff: { length, outlook, features }, step }): Row => {
        const inputs = features(step);
        const actual = squash(history.values[length + step]! - frame.slope * (step + 1), outlook);
        return { inputs, target: actual - dot(inputs, priors[step - steps[0]!]!) };
      });
      // Far steps of neighbouring cutoffs share their errors, so they count for less evidence.
      const evidence = pairs.length / steps.length / Math.sqrt(steps[0]! + 1);
      const correction = medianRegression(rows, priors[0]!.length, RIDGE / evidence);
      return priors.map((prior) => prior.map((coefficient, input) => coefficient + correction[input]!));
    });
    return { state: { frame, coefficients }, networks: [] };
  }

  return defineForecaster(learn, ({ state: { frame, coefficients } }, history) => {
    const outlook = outlookOf(history.values, frame);
    const features = featuresOf(outlook, frame, horizon);
    const forecast = Float64Array.from(coefficients, (row, step) =>
      unsquash(dot(features(step), row), outlook),
    );
    return finishForecast(forecast, frame, history);
  });
}

/** Steps that share a fit. Far steps differ little from their neighbours, so the bands widen. */
function stepBands(horizon: number): number[][] {
  const bands: number[][] = [];
  for (let first = 0; first < horizon; ) {
    const end = Math.min(horizon, Math.max(first + 1, Math.floor(1.5 * first)));
    bands.push(Array.from({ length: end - first }, (_, index) => first + index));
    first = end;
  }
  return bands;
}
