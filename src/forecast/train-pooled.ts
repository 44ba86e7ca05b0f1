import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { VARCHAR } from "@duckdb/node-api";
import { MODELS } from "../models/catalogue.js";
import { withoutEvents } from "../models/events.js";
import type { GlobalModel } from "../models/forecaster.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { createTable } from "../tables/append.js";
import { readSeries } from "./read-series.js";
import { type CycleSettings, cycleContext, cyclesOf } from "./series-cycles.js";

export type PanelSettings = {
  model: string;
  grain: string;
  /** The last position of the timeline that it sees. */
  cutoff: number;
  unique_ids: string[];
  /** How many buckets each of those has up to there. */
  lengths: number[];
  horizon: number;
  cycles: CycleSettings;
  hindsight: false;
  /** Where to save it, in the output folder. */
  path: string;
};

/** Fits a global model to a panel of series as they stood at one cutoff. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { model, lengths, horizon, cycles, path } = assignment.unit.settings as PanelSettings;
    const panel = (await readSeries(db, assignment.unit.queries)).map((series) => {
      const history = series.history.rewind(lengths[series.number]!);
      const { seasons } = cycleContext(model, series, cyclesOf(series, history, cycles));
      return { history: withoutEvents(history, series.events, seasons), seasons };
    });
    const state = JSON.stringify(
      ((await MODELS[model]!.load()) as GlobalModel).fit(panel, horizon).learned.state,
    );
    const file = join(assignment.folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, `${state}\n`);
    await createTable(db, "learned", { state: VARCHAR }, [[state]]);
    return runQueries(db, assignment);
  });
