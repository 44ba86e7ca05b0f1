// L-PAW (Chen et al., Algorithm 2): a recurrent network that forecasts the auto-encoder's codes.
// docs/l-paw.md lists the departures.

import { seededRandom } from "../../random.js";
import { defineForecaster, type Learned } from "../forecaster.js";
import type { CellName, Examples } from "../network/network.js";
import { mean } from "../robust/statistics.js";
import { fitCentring } from "./centring.js";
import { type Fleet, type FleetContext, type FleetModel, rewindFleet, withColumns } from "./fleet.js";
import type { LpawSettings, PaperChoices } from "./fleet-settings.js";
import { trainPredictor } from "./lpaw-training.js";
import { type Coding, viewOf } from "./lpaw-view.js";
import { examplesAt, windowsAt } from "./lpaw-windows.js";
import { sampleMoments } from "./moments.js";
import type { Tsa } from "./tsa/tsa.js";

interface State {
  coding: Coding;
  horizons: number[];
}

const MOST_EXAMPLES = 4096;
/** Inputs and targets together: 96 MB to train on, and 8 MB to predict at once. */
const MOST_TRAINING_VALUES = 24 * 2 ** 20;
const MOST_CHUNK_VALUES = 2 ** 21;
/** A network has no more units than inputs, unless it has fewer inputs than this. */
const FEWEST_UNITS = 16;

/** Without a `tsa`, the same network runs straight on the centred machines. */
export function lpaw(
  context: FleetContext,
  settings: LpawSettings,
  cell: CellName,
  tsa: Tsa | null,
  paper?: PaperChoices,
): FleetModel {
  const { horizons, seed } = context;
  const { steps, stride } = settings;

  function learn(fleet: Fleet, trainLength: number): Learned<State> {
    const coding: Coding = tsa
      ? { tsa, spread: spreadOfCodes(tsa, rewindFleet(fleet, trainLength), seed) }
      : { tsa, centring: fitCentring(fleet, trainLength) };
    const view = viewOf(coding, fleet);
    const { streams, width } = view;
    const outputs = horizons.length * width;
    const most = Math.min(MOST_EXAMPLES, MOST_TRAINING_VALUES / (steps * width + outputs));
    /** `share` is that of all windows which a random split gives them. */
    function examples(from: number, end: number, share: number): Examples {
      const random = seededRandom(seed, "windows", from);
      const heldOut = paper?.heldOut;
      const span = heldOut ? { from: 0, stride: stride / share } : { from, stride };
      const until = heldOut ? fleet.length : end;
      const range = { streams, ...span, to: until - horizons[0]!, most: 2 * share * most };
      const moments = sampleMoments(range, random).filter(({ bucket }) => !heldOut?.has(bucket));
      return examplesAt(view, moments, steps, horizons, until);
    }

    const training = examples(0, trainLength, 1 / 2);
    if (training.targets.length === 0) {
      throw new Error(
        `too short: its ${trainLength} training buckets hold no target ${horizons[0]} ahead; ` +
          "shorten the horizons or lower lpaw.stride",
      );
    }
    const validation = examples(trainLength - 1, fleet.length, 1 / 4);
    const units = Math.min(settings.units, Math.max(FEWEST_UNITS, width));
    const shape = { cell, steps, inputs: width, units, outputs };
    const { network, epochs } = trainPredictor(
      context,
      settings,
      shape,
      training,
      validation,
      Boolean(paper),
    );
    return { state: { coding, horizons }, networks: [network], epochs };
  }

  return defineForecaster(learn, (learned, fleet, cutoffs) => {
    const coding = withJoiners(learned.state.coding, fleet.machines);
    const machines = (coding.tsa ?? coding.centring).centres.length;
    const served = { ...fleet, machines, values: withColumns(fleet.values, fleet.machines, machines) };
    return predict(context, { ...learned, state: { ...learned.state, coding } }, served, cutoffs).map(
      (rows) => withColumns(rows, machines, fleet.machines),
    );
  });
}

/** An encoder of windows serves a machine that it never saw, centred as the others are on average. */
function withJoiners(coding: Coding, machines: number): Coding {
  if (coding.tsa === null || coding.tsa.input !== "window") return coding;
  const { centres } = coding.tsa;
  const joiners = new Array<number>(machines - centres.length).fill(mean(centres));
  return { spread: coding.spread, tsa: { ...coding.tsa, centres: [...centres, ...joiners] } };
}

/** One scale for all units keeps the loss on codes in proportion to the loss on machines. */
function spreadOfCodes(tsa: Tsa, fleet: Fleet, seed: number): number {
  const view = viewOf({ tsa, spread: 1 }, fleet);
  const range = { streams: view.streams, from: 0, to: fleet.length, stride: 1, most: MOST_EXAMPLES };
  const moments = sampleMoments(range, seededRandom(seed, "spread"));
  let squares = 0;
  for (const moment of moments) for (const code of view.input(moment)) squares += code * code;
  return Math.sqrt(squares / (moments.length * view.width)) || 1;
}

function predict(
  { engine }: FleetContext,
  { state, networks }: Learned<State>,
  fleet: Fleet,
  cutoffs: Int32Array,
): Float32Array[] {
  const network = networks[0]!;
  const { steps, inputs: width, outputs } = network.shape;
  const view = viewOf(state.coding, fleet);
  const forecasts = state.horizons.map(() => new Float32Array(cutoffs.length * fleet.machines));
  const chunk = Math.ceil(MOST_CHUNK_VALUES / (steps * width + outputs));
  for (let stream = 0; stream < view.streams; stream++) {
    for (let first = 0; first < cutoffs.length; first += chunk) {
      const moments = Array.from(cutoffs.subarray(first, first + chunk), (bucket) => ({ stream, bucket }));
      const codes = engine.predict(network, windowsAt(view, moments, steps)); // [chunk, horizons, K]
      for (const [horizon, forecast] of forecasts.entries()) {
        for (let index = 0; index < moments.length; index++) {
          const at = index * outputs + horizon * width;
          view.decode(
            codes.subarray(at, at + width),
            stream,
            forecast.subarray((first + index) * fleet.machines),
          );
        }
      }
    }
  }
  return forecasts;
}
