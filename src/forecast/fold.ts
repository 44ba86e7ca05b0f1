import type { Predictor } from "../models/forecaster.js";
import type { History } from "../models/history.js";
import { thin } from "../models/robust/frame.js";

/** One training and the cutoffs that it serves, as positions in a series. `sql/forecast/series/folds.sql` lays them out. */
export interface Fold {
  name: "validation" | "backtest" | "final";
  /** The last bucket that training sees, and the first cutoff. */
  cutoff: number;
  last_cutoff: number;
  /** How many of the cutoffs from the one to the other it forecasts from. */
  cutoffs: number;
  /** Later buckets are not worth predicting, since they have no actuals. */
  last_target: number | null;
}

export interface Prediction {
  cutoff: number;
  yhat: Float64Array;
}

/** The series as the fold's training may see it. */
export function trainingHistory(history: History, fold: Fold): History {
  if (fold.cutoff < 0) throw new Error(`the series starts after the ${fold.name} span does`);
  return history.rewind(fold.cutoff + 1);
}

/** Predicts from each of the fold's cutoffs, showing the predictor the series as it stood there. */
export function predictFold(predictor: Predictor, history: History, fold: Fold): Prediction[] {
  const all = Array.from(
    { length: Math.max(0, fold.last_cutoff - fold.cutoff + 1) },
    (_, index) => fold.cutoff + index,
  );
  return thin(all, fold.cutoffs).map((cutoff) => ({
    cutoff,
    yhat: predictor.predict(history.rewind(cutoff + 1)),
  }));
}
