import type { Stage } from "../runner/stage.js";
import { forecastStages } from "./forecast-stages.js";
import { ingestStages } from "./ingest-stages.js";
import { labelStages } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { requestStages } from "./request-stages.js";

/** A pipeline's stages, each after those that it needs. */
export function stagesOf(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  return [
    ...ingestStages(pipeline),
    ...labelStages(settings),
    ...requestStages(settings),
    ...forecastStages(settings),
  ];
}
