import type { Stage } from "../runner/stage.js";
import { batchedStage } from "../stages/batched-stage.js";
import { sql } from "./model-units.js";
import { TRAIN_STAGES } from "./train-stages.js";

const BY_SERIES = {
  stage: "folds",
  plan: "series_batches",
  files: [],
  digested: ["series", "series_index"],
  whole: [...TRAIN_STAGES, "events", "error_pool", "outside_forecasts"],
};

/** Which series the unit's batch has. What other such stages wrote needs no filter. */
export const BATCH_SERIES = sql.temporary("series/batch_series");

/** A stage with a unit for each batch of series, so that its memory does not grow with their number. */
export const bySeries = (stage: Parameters<typeof batchedStage>[1]): Stage => batchedStage(BY_SERIES, stage);
