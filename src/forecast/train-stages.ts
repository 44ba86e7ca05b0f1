import { MODEL_NAMES } from "../models/model-names.js";
import type { Stage } from "../runner/stage.js";
import type { Unit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import type { Query } from "../tables/query.js";
import {
  COHORTS,
  modelUnits,
  PREDICTIONS,
  readTrainedSeries,
  requireEnoughHistory,
  SERIES_READS,
  type SeriesEntry,
  seriesFor,
  sql,
} from "./model-units.js";
import { CLASSES, type ForecastSettings } from "./settings.js";

/** The stage that trains every model but IGRU-SD's two networks. */
export const TRAIN_OTHERS = "train_others";
export const TRAIN_STAGES = [...CLASSES.map((part) => `train_${part}`), TRAIN_OTHERS];

/** What any unit writes that fits or applies a model, and what only a training does. */
export const FITTED = [PREDICTIONS, sql.table("unit_fits")];
const TRAINED = [...FITTED, sql.table("training/unit_losses")];
const TRAINED_PART = [...TRAINED, sql.table("training/unit_windows"), sql.table("training/training_starts")];

/** The trainings, and the tables that describe them. Series of jobs have two classes. */
export function trainStages(settings: ForecastSettings, hasClasses: boolean): Stage[] {
  function trainStage(name: string, written: Query[], unitsFor: (series: SeriesEntry[]) => Unit[]): Stage {
    return {
      name,
      needs: ["series", "series_index", "folds"],
      queries: [...SERIES_READS, ...(name === TRAIN_OTHERS ? [COHORTS] : []), ...written],
      isTable: false,
      async plan(inputs) {
        const series = await readTrainedSeries(inputs);
        requireEnoughHistory(series, settings, hasClasses);
        return unitsFor(series);
      },
    };
  }

  const parts = (hasClasses ? CLASSES : []).map((part) =>
    trainStage(`train_${part}`, TRAINED_PART, (series) => {
      const chosen = seriesFor("igru_sd", series, settings).filter((each) => each.class === part);
      return chosen.length > 0 ? modelUnits("igru_sd", chosen, settings, TRAINED_PART) : [noSeries(settings)];
    }),
  );
  const others = trainStage(TRAIN_OTHERS, TRAINED, (series) =>
    MODEL_NAMES.filter((model) => model !== "igru_sd").flatMap((model) =>
      modelUnits(model, seriesFor(model, series, settings), settings, TRAINED),
    ),
  );
  const needs = [...parts, others].map(({ name }) => name);
  return [
    ...parts,
    others,
    {
      ...sqlStage({ queries: [sql.table("models")], needs, key: ["unique_id", "model", "fold"] }),
      parts: needs,
    },
    sqlStage({
      queries: [sql.table("training/training_epochs")],
      needs,
      key: ["unique_id", "model", "fold", "epoch"],
    }),
    ...(hasClasses
      ? [sqlStage({ queries: [sql.table("training/training_windows")], needs: needs.slice(0, -1) })]
      : []),
  ];
}

/** Gives the tables their columns where no series has parts to learn. */
function noSeries(settings: ForecastSettings): Unit {
  const series = {
    unique_id: "",
    part_of: null,
    class: null,
    grain: "",
    observed: 0,
    digest: "",
    is_usable: false,
    is_load: false,
    is_requested: true,
  };
  return { ...modelUnits("igru_sd", [series], settings, TRAINED_PART)[0]!, key: "no series" };
}
