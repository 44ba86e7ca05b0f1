import type { Learned } from "../../forecaster.js";
import { type FleetContext, type FleetForecaster, type FleetPredictor, rewindFleet } from "../fleet.js";
import { fitJoin, type JoinWeights } from "./join.js";
import { MEMBERS, memberForecasts } from "./members.js";
import { fitPath, type PathState } from "./path.js";

interface AutoState {
  /** The path fitted on the training span, and the one refitted with the validation span. */
  trained: PathState;
  refitted: PathState;
  /** The last bucket that the refit saw. */
  refittedThrough: number;
  weights: JoinWeights;
}

/** Joins `view`, a trained model of the whole fleet, with a per-machine path. See docs/machine-auto.md. */
export function fleetAuto(context: FleetContext, view: FleetPredictor): FleetForecaster {
  const restore = (learned: Learned): FleetPredictor =>
    predictor(context, view, learned as Learned<AutoState>);
  return {
    restore,
    async fit(fleet, trainLength) {
      const path = fitPath(context, rewindFleet(fleet, trainLength));
      const weights = fitJoin(context, path, view, fleet, trainLength);
      const { networks: trainedNetworks, ...trained } = path;
      const { networks: refittedNetworks, ...refitted } = fitPath(context, fleet);
      const state: AutoState = { trained, refitted, refittedThrough: fleet.length - 1, weights };
      return { ...restore({ state, networks: [...trainedNetworks, ...refittedNetworks] }), epochs: [] };
    },
  };
}

function predictor(context: FleetContext, view: FleetPredictor, learned: Learned<AutoState>): FleetPredictor {
  const { state, networks } = learned;
  const trained = { ...state.trained, networks: networks.slice(0, networks.length / 2) };
  const refitted = { ...state.refitted, networks: networks.slice(networks.length / 2) };
  return {
    learned,
    predict(fleet, cutoffs) {
      const { machines } = fleet;
      const views = view.predict(fleet, cutoffs);
      const joined = context.horizons.map(() => new Float32Array(cutoffs.length * machines));
      // The refit has seen what follows earlier cutoffs, so its errors there would be too small to calibrate on.
      const split = cutoffs.filter((cutoff) => cutoff < state.refittedThrough).length;
      for (const [path, from, to] of [
        [trained, 0, split],
        [refitted, split, cutoffs.length],
      ] as const) {
        const viewRows = views.map((rows) => rows.subarray(from * machines, to * machines));
        const members = memberForecasts(context, path, fleet, cutoffs.subarray(from, to), viewRows);
        for (const { machine, horizonIndex, forecasts } of members) {
          const weights = state.weights[horizonIndex]![machine]!;
          for (let index = 0; index < to - from; index++) {
            let sum = 0;
            for (let member = 0; member < MEMBERS.length; member++)
              sum += weights[member]! * forecasts[index * MEMBERS.length + member]!;
            joined[horizonIndex]![(from + index) * machines + machine] = sum;
          }
        }
      }
      return joined;
    },
  };
}
