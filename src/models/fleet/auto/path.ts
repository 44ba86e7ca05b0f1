// The per-machine path: for each horizon, a pooled regression, networks for what it leaves, and each
// machine's own regression.

import { seededRandom } from "../../../random.js";
import { initialNetwork } from "../../network/initial-network.js";
import type { Examples, Network, NetworkShape } from "../../network/network.js";
import type { FleetContext } from "../fleet.js";
import type { EncodedFleet } from "./encoded-fleet.js";
import { drawExamples, examplesBefore } from "./examples.js";
import { FEATURES, fleetStatisticsOf } from "./features.js";
import { fitOwn, fitPooled, weigh } from "./linear.js";
import { rollingStatisticsOf } from "./rolling-statistics.js";

const SHAPE: NetworkShape = { cell: "dense", steps: 1, inputs: FEATURES, units: 32, outputs: 1 };
const NETWORKS_PER_HORIZON = 2;
/** From this horizon on, targets overlap so much that long training memorises single bursts. */
const FAR_HORIZON = 6;
const NEAR_RATES = [0.005, 0.005, 0.003, 0.001, 0.0003];
const FAR_RATES = [0.003, 0.0005];
/** Bounds time and memory: the examples of one horizon, and of all together. */
const EXAMPLES_PER_HORIZON = 250_000;
const EXAMPLES_IN_ALL = 1_000_000;

export interface PathState {
  spread: number;
  /** By horizon. `own` is by machine. */
  regressions: { pooled: number[]; own: number[][] }[];
}

export interface Path extends PathState {
  /** The same number for each horizon, in the horizons' order. */
  networks: Network[];
}

/** A path for each of these ascending lengths of the fleet. They share their examples, as far as each has seen them. */
export function fitPaths(
  context: FleetContext,
  fleet: EncodedFleet,
  spread: number,
  lengths: number[],
): Path[] {
  const { horizons, seed } = context;
  const fleetStatistics = fleetStatisticsOf(fleet, spread);
  const limit = Math.min(EXAMPLES_PER_HORIZON, Math.floor(EXAMPLES_IN_ALL / horizons.length));
  const drawn = drawExamples(fleetStatistics, horizons, limit, seededRandom(seed, "fleet-auto", "examples"));
  const paths = lengths.map((length): Path => {
    const path: Path = { spread, regressions: [], networks: [] };
    for (const [index, all] of drawn.entries()) {
      const examples = examplesBefore(all, length - horizons[index]!);
      const pooled = fitPooled(examples, length / horizons[index]!);
      path.regressions.push({ pooled, own: [] });
      path.networks.push(...fitNetworks(context, examples, pooled, index));
    }
    return path;
  });
  for (let machine = 0; machine < fleet.machines; machine++) {
    const rolling = rollingStatisticsOf(fleet, machine, spread);
    for (const [index, horizon] of horizons.entries()) {
      const fits = paths.map(({ regressions }, fit) => ({ ...regressions[index]!, length: lengths[fit]! }));
      for (const [fit, weights] of fitOwn(fleetStatistics, rolling, horizon, fits).entries())
        fits[fit]!.own.push(weights);
    }
  }
  return paths;
}

export function networksAt({ networks }: Path, horizonIndex: number): Network[] {
  return networks.slice(horizonIndex * NETWORKS_PER_HORIZON, (horizonIndex + 1) * NETWORKS_PER_HORIZON);
}

function fitNetworks(
  { engine, horizons, seed }: FleetContext,
  { inputs, targets }: Examples,
  pooled: number[],
  horizonIndex: number,
): Network[] {
  const residuals = targets.map((target, index) => target - weigh(pooled, inputs, index * FEATURES));
  const learningRates = horizons[horizonIndex]! < FAR_HORIZON ? NEAR_RATES : FAR_RATES;
  const random = seededRandom(seed, "fleet-auto", "networks", horizonIndex);
  return Array.from({ length: NETWORKS_PER_HORIZON }, () => {
    const ownSeed = Math.floor(random() * 2 ** 31);
    const network = initialNetwork(SHAPE, ownSeed);
    // With a zero output layer a network starts by agreeing with the regression, and stays near it on little data.
    network.weights.at(-2)!.fill(0);
    if (residuals.length === 0) return network;
    return engine.train(
      network,
      { inputs, targets: residuals },
      { loss: "squared", optimizer: "adam", learningRates, batchSize: 128, seed: ownSeed },
    );
  });
}
