import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { TracecastError } from "../errors.js";
import { type AutoState, fleetAuto } from "../models/fleet/auto/auto.js";
import { usualTopOf } from "../models/fleet/auto/tame.js";
import type { FleetPredictor } from "../models/fleet/fleet.js";
import { LPAW_DEFAULTS } from "../models/fleet/fleet-settings.js";
import { lpaw } from "../models/fleet/lpaw.js";
import { lastValue } from "../models/fleet/per-machine.js";
import { loadEngine } from "../models/network/load-engine.js";
import type { EngineName } from "../models/network/network.js";
import { loadPredictor } from "../models/predictor-files.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { setVariables } from "../tables/database.js";
import { appendPredicted, readFleet } from "./fleet-tables.js";
import type { AboutFleet } from "./train-fleet.js";
import { APPLYING } from "./unit-queries.js";

export type ApplyingSettings = {
  /** The models' paths in an output folder. L-PAW may have failed. */
  auto: string;
  lpaw: string | null;
  /** That folder, if it is not the unit's which trained them. */
  saved: string | null;
  engine: EngineName;
};

const MOST_GROWTH = 20;

/** Forecasts one metric and batch from the input's end with saved models. `auto` first learns from what came since its training. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const settings = assignment.unit.settings as ApplyingSettings;
    const folder =
      settings.saved ??
      assignment.inputs.machine_models!.map(dirname).find((unit) => existsSync(join(unit, settings.auto)))!;
    const auto = await loadPredictor<AboutFleet>(join(folder, settings.auto));
    const { horizons, quantile } = auto.about;
    await setVariables(db, { horizons, quantile });
    const fleet = await readFleet(db, assignment, APPLYING.views);
    const { margins, usualTop } = auto.learned.state as AutoState;
    if (settings.saved && usualTop > 0 && usualTopOf(fleet) > MOST_GROWTH * usualTop) {
      throw new TracecastError(
        "input",
        `The models in ${settings.saved} cannot serve this ${auto.about.metric}: its values are over ${MOST_GROWTH} times those that they were trained on. Check its unit, or train again with tracecast run.`,
      );
    }
    const context = { horizons, seed: 0, engine: await loadEngine(settings.engine, assignment.threads) };

    const naive = lastValue(horizons).fit(fleet, fleet.length);
    const view = settings.lpaw
      ? lpaw(context, LPAW_DEFAULTS, "gru", null).restore(
          (await loadPredictor(join(folder, settings.lpaw))).learned,
        )
      : null;
    // In the order in which the SQL names them.
    const predictors: (FleetPredictor | null)[] = [
      fleetAuto(context, view ?? naive, quantile).restore(auto.learned),
      view,
      naive,
    ];
    const cutoffs = Int32Array.of(fleet.length - 1);
    for (const [model, predictor] of predictors.entries()) {
      const values = predictor?.predict(fleet, cutoffs) ?? [];
      for (const index of values.keys())
        await appendPredicted(db, fleet, { cutoffs, horizons, values, margins }, index, model);
    }
    return { ...(await runQueries(db, assignment, APPLYING.results)), engine: context.engine.name };
  });
