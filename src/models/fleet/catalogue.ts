// The models of a fleet that run beside L-PAW and `auto`, which are built on an auto-encoder that is trained first.

import { autoregression } from "../ar.js";
import { echoStateNetwork } from "../esn.js";
import type { LocalModel, ModelContext } from "../forecaster.js";
import type { CellName } from "../network/network.js";
import type { FleetContext, FleetModel } from "./fleet.js";
import type { BASELINES, LpawSettings, RIVALS } from "./fleet-settings.js";
import { lpaw } from "./lpaw.js";
import { eachMachine, lastValue, linearRegression, trailingRidge, trainingMean } from "./per-machine.js";

type Maker = (context: FleetContext, settings: LpawSettings, stepS: number) => FleetModel;

const network =
  (cell: CellName): Maker =>
  (context, settings) =>
    lpaw(context, settings, cell, null);

const local =
  (model: (context: ModelContext) => ReturnType<LocalModel>): Maker =>
  ({ horizons, seed, engine }) =>
    eachMachine(horizons, model({ horizon: horizons.at(-1)!, seasons: [], seed, engine }));

export const FLEET_MODELS: Record<(typeof BASELINES | typeof RIVALS)[number], Maker> = {
  naive: ({ horizons }) => lastValue(horizons),
  mean: ({ horizons }) => trainingMean(horizons),
  ridge: ({ horizons }, _, stepS) => trailingRidge(horizons, stepS),
  gru: network("gru"),
  lstm: network("lstm"),
  rnn: network("rnn"),
  ann: network("dense"),
  esn: local(echoStateNetwork),
  ar: local(autoregression),
  linear: ({ horizons }, { steps }) => linearRegression(horizons, steps),
};
