import type { Predictor } from "../models/forecaster.js";
import type { History } from "../models/history.js";

/** One training and the cutoffs that it serves, as positions in a series. `sql/forecast/series/folds.sql` lays them out. */
export interface Fold {
  name: "validation" | "backtest" | "final";
  /** The last bucket that training sees, and the first cutoff. */
  cutoff: number;
  last_cutoff: number;
  /** Later buckets are not worth predicting, since they have no actuals. */
  last_target: number | null;
}

export type Prediction = [cutoff: number, step: number, yhat: number];

/** The series as the fold's training may see it. */
export function trainingHistory(history: History, fold: Fold): History {
  if (fold.cutoff < 0) throw new Error(`the series starts after the ${fold.name} span does`);
  return history.rewind(fold.cutoff + 1);
}

/** Predicts from each of the fold's cutoffs, showing the predictor the series as it stood there. */
export function predictFold(predictor: Predictor, history: History, fold: Fold): Prediction[] {
  const predictions: Prediction[] = [];
  for (let cutoff = fold.cutoff; cutoff <= fold.last_cutoff; cutoff++) {
    const forecast = predictor.predict(history.rewind(cutoff + 1));
    const steps = Math.min(forecast.length, (fold.last_target ?? Infinity) - cutoff);
    for (let step = 1; step <= steps; step++) predictions.push([cutoff, step, forecast[step - 1]!]);
  }
  return predictions;
}
