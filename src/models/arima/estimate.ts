// Coefficients that minimise the conditional sum of squares, by damped Gauss-Newton steps (Marquardt, "An
// algorithm for least-squares estimation of nonlinear parameters", 1963).

import { observed } from "../history.js";
import { solveRidge } from "../ridge.js";
import { hasRootsWithin } from "../stationarity.js";
import { type Differencing, negated, type Process, runProcess, startLength } from "./process.js";

/** The number of coefficients of each kind. `constant` is 0 or 1. */
export interface Order {
  p: number;
  q: number;
  P: number;
  Q: number;
  constant: number;
}

export interface Estimate {
  order: Order;
  process: Process;
  aicc: number;
}

/** A root nearer to the unit circle forgets the start too slowly, and amounts to another difference. */
const LARGEST_ROOT = 0.99;
const MOST_STEPS = 30;
const MOST_DAMPING = 1e4;
const NUDGE = 1e-6;
/** A step that improves the log-likelihood by less than this is the last. */
const LEAST_GAIN = 0.001;
/** In standard units. It stops rounding error from choosing among exact fits. */
const LEAST_VARIANCE = 1e-18;

/** `series` is in standard units. */
export function estimate(series: Float64Array, differencing: Differencing, order: Order): Estimate {
  const rows = observed(series.subarray(startLength(differencing))).length;
  const toProcess = (parameters: number[]): Process => unpack(parameters, differencing, order);
  const residualsOf = (parameters: number[]): Float64Array =>
    runProcess(toProcess(parameters), series).residuals;

  let parameters = new Array<number>(order.constant + order.p + order.q + order.P + order.Q).fill(0);
  let residuals = residualsOf(parameters);
  let squares = dot(residuals, residuals);
  let damping = 0.01;
  for (let step = 0; step < MOST_STEPS && parameters.length > 0 && squares > rows * LEAST_VARIANCE; step++) {
    const { gram, moments } = linearise(residualsOf, parameters, residuals);
    const before = squares;
    while (squares === before && damping < MOST_DAMPING) {
      const change = solveRidge(gram, moments, { penalty: damping * squares, hasIntercept: false });
      const trial = parameters.map((value, index) => value + change[index]!);
      const tried = isAdmissible(toProcess(trial)) ? residualsOf(trial) : residuals;
      const triedSquares = dot(tried, tried);
      if (triedSquares < squares) [parameters, residuals, squares] = [trial, tried, triedSquares];
      damping *= squares < before ? 0.25 : 8;
    }
    if ((rows / 2) * Math.log(before / squares) < LEAST_GAIN) break;
  }

  const count = parameters.length + 1;
  const aicc =
    rows * Math.log(Math.max(squares / rows, LEAST_VARIANCE)) +
    (2 * count * rows) / Math.max(rows - count - 1, 0);
  return { order, process: toProcess(parameters), aicc };
}

function unpack(parameters: number[], differencing: Differencing, order: Order): Process {
  const rest = [...parameters];
  return {
    ...differencing,
    constant: order.constant ? rest.shift()! : 0,
    ar: rest.splice(0, order.p),
    ma: rest.splice(0, order.q),
    seasonalAr: rest.splice(0, order.P),
    seasonalMa: rest.splice(0, order.Q),
  };
}

/** Stationary and invertible. */
function isAdmissible({ ar, ma, seasonalAr, seasonalMa }: Process): boolean {
  return [ar, negated(ma), seasonalAr, negated(seasonalMa)].every((factor) =>
    hasRootsWithin(factor, LARGEST_ROOT),
  );
}

/** The normal equations of a Gauss-Newton step, from forward differences. */
function linearise(
  residualsOf: (parameters: number[]) => Float64Array,
  parameters: number[],
  residuals: Float64Array,
): { gram: Float64Array; moments: Float64Array } {
  const size = parameters.length;
  const slopes = parameters.map((value, index) => {
    const slope = residualsOf(parameters.with(index, value + NUDGE));
    for (let time = 0; time < slope.length; time++) slope[time] = (residuals[time]! - slope[time]!) / NUDGE;
    return slope;
  });
  const gram = new Float64Array(size ** 2);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) gram[i * size + j] = dot(slopes[i]!, slopes[j]!);
  }
  return { gram, moments: Float64Array.from(slopes, (slope) => dot(slope, residuals)) };
}

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < left.length; index++) sum += left[index]! * right[index]!;
  return sum;
}
