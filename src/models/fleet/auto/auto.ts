import type { Learned } from "../../forecaster.js";
import { type FleetContext, type FleetForecaster, type FleetPredictor, rewindFleet } from "../fleet.js";
import { join } from "./join.js";
import { MEMBERS, writeMembers } from "./members.js";
import { fitPath, type PathState } from "./path.js";
import { tame, usualTopOf } from "./tame.js";

interface AutoState {
  usualTop: number;
  /** The path fitted on the training span, and the one refitted with the validation span. */
  trained: PathState;
  refitted: PathState;
  /** The last bucket that each saw. */
  trainedThrough: number;
  refittedThrough: number;
}

/** Bounds the time: the join learns from at most this many cutoffs for each validation span's length. */
const MOST_TRAINING_CUTOFFS = 2500;

/** Joins `view`, a trained model of the whole fleet, with a per-machine path. See docs/machine-auto.md. */
export function fleetAuto(context: FleetContext, view: FleetPredictor): FleetForecaster {
  const restore = (learned: Learned): FleetPredictor =>
    predictor(context, view, learned as Learned<AutoState>);
  return {
    restore,
    async fit(raw, trainLength) {
      const usualTop = usualTopOf(raw);
      const fleet = tame(raw, usualTop);
      const { networks: trainedNetworks, ...trained } = fitPath(context, rewindFleet(fleet, trainLength));
      const { networks: refittedNetworks, ...refitted } = fitPath(context, fleet);
      const state: AutoState = {
        usualTop,
        trained,
        refitted,
        trainedThrough: Math.max(0, trainLength - 1),
        refittedThrough: fleet.length - 1,
      };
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
    predict(raw, asked) {
      const fleet = tame(raw, state.usualTop);
      const { machines } = fleet;
      const trainingCutoffs = trainingCutoffsBefore(state, asked.at(-1) ?? 0);
      const cutoffs = Int32Array.from(new Set([...trainingCutoffs, ...asked])).sort();
      const rows = new Map(Array.from(cutoffs, (cutoff, row) => [cutoff, row]));
      const rowsOf = (some: Int32Array): Int32Array => some.map((cutoff) => rows.get(cutoff)!);
      const views = view.predict(fleet, cutoffs);
      // The refit has seen what follows earlier cutoffs, so its errors there would be too small to learn from.
      const split = cutoffs.filter((cutoff) => cutoff < state.refittedThrough).length;
      const forecasts = new Float32Array(cutoffs.length * machines * MEMBERS.length);
      return context.horizons.map((horizon, horizonIndex) => {
        for (const [path, from, to] of [
          [trained, 0, split],
          [refitted, split, cutoffs.length],
        ] as const) {
          writeMembers(context, path, fleet, horizonIndex, {
            cutoffs: cutoffs.subarray(from, to),
            views: views[horizonIndex]!.subarray(from * machines),
            forecasts: forecasts.subarray(from * machines * MEMBERS.length),
          });
        }
        const ledger = { horizon, cutoffs, forecasts };
        return join(fleet, ledger, state.trainedThrough, rowsOf(trainingCutoffs), rowsOf(asked));
      });
    },
  };
}

/** The cutoffs whose errors teach the join. They are fixed by the fit, so a forecast is the same whichever others are asked for. */
function trainingCutoffsBefore({ trainedThrough, refittedThrough }: AutoState, end: number): Int32Array {
  const step = Math.max(1, (refittedThrough - trainedThrough) / MOST_TRAINING_CUTOFFS);
  const length = Math.max(0, Math.ceil((end - trainedThrough) / step));
  return Int32Array.from({ length }, (_, index) => trainedThrough + Math.floor(index * step));
}
