import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { stagesOf } from "#dist/pipeline/stages.js";

/** The units of a stage that reads raw files, to perform without a run. */
export const unitsOf = async (pipeline, stage, overrides) =>
  (await stagesOf(loadPipeline(pipeline, overrides))).find(({ name }) => name === stage).plan({}, {});
