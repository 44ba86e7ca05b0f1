import type { Stage } from "../runner/stage.js";
import { forecastStages } from "./forecast-stages.js";
import { ingestStages } from "./ingest-stages.js";
import { labelStages } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { machineStages } from "./machine-stages.js";
import { machineUsageStages } from "./machine-usage-stages.js";
import { requestStages } from "./request-stages.js";
import { backtestStages, capacityStages, comparisonStages } from "./score-stages.js";
import { seriesTableStages } from "./series-table-stages.js";
import { targetsMachines } from "./settings.js";

/** A pipeline's stages, each after those that it needs. Every source ends in `series` or `machine_usage`. */
export function stagesOf(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const fromSeries = [forecastStages, backtestStages, capacityStages, comparisonStages].flatMap((stages) =>
    stages(settings),
  );
  if (settings.source.format === "series") return [...seriesTableStages(pipeline), ...fromSeries];

  const toUsage = [
    ...(settings.source.format === "google-2011" ? ingestStages(pipeline) : []),
    ...machineUsageStages(pipeline),
  ];
  if (targetsMachines(settings)) return [...toUsage, ...machineStages(settings)];
  return [...toUsage, ...labelStages(settings), ...requestStages(settings), ...fromSeries];
}
