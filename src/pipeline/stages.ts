import type { Stage } from "../runner/stage.js";
import { forecastStages } from "./forecast-stages.js";
import { ingestStages } from "./ingest-stages.js";
import { labelStages } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { requestStages } from "./request-stages.js";
import { backtestStages, capacityStages, comparisonStages } from "./score-stages.js";
import { seriesTableStages } from "./series-table-stages.js";

/** A pipeline's stages, each after those that it needs. Every kind of source ends in the stage `series`. */
export function stagesOf(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const toSeries =
    settings.source.format === "series"
      ? seriesTableStages(pipeline)
      : [...ingestStages(pipeline), ...labelStages(settings), ...requestStages(settings)];
  const fromSeries = [forecastStages, backtestStages, capacityStages, comparisonStages];
  return [...toSeries, ...fromSeries.flatMap((stages) => stages(settings))];
}
