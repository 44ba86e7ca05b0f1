// Regression with another model's errors: that model forecasts what the regressors leave unexplained.

import type { Forecaster, Learned, Predictor } from "./forecaster.js";
import { changedHistory, fillGaps, type History } from "./history.js";
import { addToGram, addToMoments, solveRidge } from "./ridge.js";
import { mean } from "./robust/statistics.js";

interface Regression {
  coefficients: number[];
  /** The regressors' means in training, so that what is left keeps the series' level. */
  centres: number[];
  /** Added to what is left, so that the other model's floor of 0 stays out of the way. */
  lift: number;
}

/** Each regressor has a value for every bucket through the horizon. A gap takes the value before it. */
export function withRegressors(forecaster: Forecaster, given: Float64Array[], seasons: number[]): Forecaster {
  const regressors = given.map(fillGaps);
  const effectOf = ({ coefficients, centres, lift }: Regression): Float64Array =>
    regressors[0]!.map((_, at) =>
      regressors.reduce(
        (sum, column, index) => sum + coefficients[index]! * (column[at]! - centres[index]!),
        -lift,
      ),
    );
  const less = (history: History, effect: Float64Array): History =>
    changedHistory(history, (values) => values.map((value, at) => value - effect[at]!));

  function joined(regression: Regression, { learned, predict }: Predictor): Predictor {
    const effect = effectOf(regression);
    return {
      learned: { ...learned, state: { regression, rest: learned.state } },
      predict: (history) =>
        predict(less(history, effect)).map((value, step) => value + effect[history.values.length + step]!),
    };
  }
  return {
    fit(history) {
      const { values } = history;
      const { coefficients } = [1, ...seasons.filter((lag) => 2 * lag <= values.length)]
        .map((lag) => regressChanges(values, regressors, lag))
        .reduce((best, other) => (other.error < best.error ? other : best));
      const centres = regressors.map((column) => mean(column.subarray(0, values.length)));
      const lift = effectOf({ coefficients, centres, lift: 0 })
        .subarray(0, values.length)
        .reduce((most, effect) => Math.max(most, effect), 0);
      const regression = { coefficients, centres, lift };
      return joined(regression, forecaster.fit(less(history, effectOf(regression))));
    },
    restore(learned) {
      const { regression, rest } = (learned as Learned<{ regression: Regression; rest: unknown }>).state;
      return joined(regression, forecaster.restore({ ...learned, state: rest }));
    },
  };
}

/** On the changes over `lag` buckets, since two series that both wander or cycle seem related when they are not. */
function regressChanges(
  values: Float64Array,
  regressors: Float64Array[],
  lag: number,
): { coefficients: number[]; error: number } {
  const changesOf = (column: Float64Array): Float64Array =>
    column.subarray(lag, values.length).map((value, at) => value - column[at]!);
  const [targets, inputs] = [changesOf(values), regressors.map(changesOf)];
  const scales = inputs.map((changes) => Math.sqrt(mean(changes.map((change) => change ** 2))) || 1);
  const [gram, moments] = [new Float64Array(inputs.length ** 2), new Float64Array(inputs.length)];
  for (const [at, target] of targets.entries()) {
    if (Number.isNaN(target)) continue;
    const row = Float64Array.from(inputs, (changes, index) => changes[at]! / scales[index]!);
    addToGram(gram, row);
    addToMoments(moments, row, target);
  }
  const coefficients = solveRidge(gram, moments, { penalty: 1, hasIntercept: false }).map(
    (coefficient, index) => coefficient / scales[index]!,
  );
  const errors = targets.map((target, at) =>
    Math.abs(inputs.reduce((rest, changes, index) => rest - coefficients[index]! * changes[at]!, target)),
  );
  return { coefficients, error: mean(errors) };
}
