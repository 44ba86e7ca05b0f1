// The stepwise order search of Hyndman and Khandakar ("Automatic time series forecasting: the forecast package
// for R", Journal of Statistical Software 27(3), 2008, section 3.2), by AICc.

import { observed } from "../history.js";
import { type Estimate, estimate, type Order } from "./estimate.js";
import type { Differencing, Process } from "./process.js";

/** [p, q, P, Q] */
type Counts = [number, number, number, number];

const MOST_FITS = 60;
const STARTS: Counts[] = [
  [0, 0, 0, 0],
  [1, 0, 1, 0],
  [0, 1, 0, 1],
  [2, 2, 1, 1],
];
const PAIR_MOVES: [number, number][] = [
  [-1, 0],
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, -1],
  [-1, 1],
  [1, -1],
  [1, 1],
];
const MOVES: Counts[] = [
  ...PAIR_MOVES.map(([P, Q]): Counts => [0, 0, P, Q]),
  ...PAIR_MOVES.map(([p, q]): Counts => [p, q, 0, 0]),
];

export function searchOrders(series: Float64Array, differencing: Differencing): Process {
  const limits = largestOrder(observed(series).length, differencing);
  const tried = new Set<string>();
  let best: Estimate | undefined;

  function improves(wanted: Order): boolean {
    const order = clamped(wanted, limits);
    const key = JSON.stringify(order);
    if (tried.has(key) || tried.size >= MOST_FITS) return false;
    tried.add(key);
    const candidate = estimate(series, differencing, order);
    if (best && !(candidate.aicc < best.aicc)) return false;
    best = candidate;
    return true;
  }

  for (const [p, q, P, Q] of STARTS) improves({ p, q, P, Q, constant: 1 });
  let moved = true;
  while (moved) moved = neighbours(best!.order).some(improves);
  return best!.process;
}

function largestOrder(known: number, { season, differences, seasonalDifferences }: Differencing): Order {
  const plain = Math.min(5, Math.floor(known / 3), season > 1 ? season - 1 : Number.POSITIVE_INFINITY);
  const seasonal = season > 1 ? Math.min(2, Math.floor(known / 3 / season)) : 0;
  // After two differences a constant is a quadratic trend.
  return {
    p: plain,
    q: plain,
    P: seasonal,
    Q: seasonal,
    constant: Number(differences + seasonalDifferences < 2),
  };
}

function clamped(order: Order, limits: Order): Order {
  const within = (name: keyof Order): number => Math.min(Math.max(order[name], 0), limits[name]);
  return { p: within("p"), q: within("q"), P: within("P"), Q: within("Q"), constant: within("constant") };
}

function neighbours(order: Order): Order[] {
  return [
    ...MOVES.map(([p, q, P, Q]) => ({
      ...order,
      p: order.p + p,
      q: order.q + q,
      P: order.P + P,
      Q: order.Q + Q,
    })),
    { ...order, constant: 1 - order.constant },
  ];
}
