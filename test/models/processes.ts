import type { ModelContext } from "../../src/models/forecaster.js";
import { type History, plainHistory } from "../../src/models/history.js";
import { loadEngine } from "../../src/models/network/load-engine.js";
import { normal, seededRandom } from "../../src/random.js";

const engine = await loadEngine("fused");

export function contextOf(horizon: number, seasons: number[] = [], seed = 1): ModelContext {
  return { horizon, seasons, seed, engine };
}

/** For the models that ignore the calendar. */
export function historyOf(values: ArrayLike<number>): History {
  return plainHistory(Float64Array.from(values), new Float64Array());
}

/** Reads a series some steps back. It is 0 before the start. */
type Lagged = (lag: number) => number;

/** A series from a rule over its own past `y` and standard normal shocks `e`, after 200 steps of warming up. */
export function simulate(length: number, seed: number, rule: (y: Lagged, e: Lagged) => number): number[] {
  const random = seededRandom(seed);
  const values: number[] = [];
  const shocks: number[] = [];
  for (let time = 0; time < 200 + length; time++) {
    shocks.push(normal(random));
    values.push(
      rule(
        (lag) => values[time - lag] ?? 0,
        (lag) => shocks[time - lag] ?? 0,
      ),
    );
  }
  return values.slice(200);
}
