import type { Stage } from "../runner/stage.js";
import { describeTable } from "../tables/catalogue/catalogue.js";
import { forecastStages } from "./forecast-stages.js";
import { isRunLog, requestUnits } from "./formats.js";
import { historyStages, SERIES_HISTORY } from "./history-stages.js";
import { GOOGLE_JOBS, ingestStages } from "./ingest-stages.js";
import { inputChecks } from "./input-checks.js";
import { labelStages } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { machineStages } from "./machine-stages.js";
import { machineUsageStages } from "./machine-usage-stages.js";
import { reportStage } from "./report-stage.js";
import { requestStages } from "./request-stages.js";
import { runLogStages } from "./run-log-stages.js";
import { backtestStages, capacityStages, comparisonStages } from "./score-stages.js";
import { seriesTableStages } from "./series-table-stages.js";
import { type Settings, targetsMachines } from "./settings.js";

const FROM_SERIES = [forecastStages, backtestStages, capacityStages, comparisonStages];

/** A pipeline's stages, each after those that it needs. Every source ends in `series` or `machine_usage`. */
export function stagesOf(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const stages = unchecked(pipeline);
  // Only the stages that read raw files need no other.
  const ingests = stages.filter(({ needs }) => needs.length === 0);
  const names = ingests.map(({ name }) => name);
  const all = [
    ...ingests,
    ...inputChecks(settings, names),
    ...stages.filter((stage) => !ingests.includes(stage)),
  ];
  return [...all.map((stage) => described(stage, settings)), reportStage(pipeline, all)];
}

/** Has a stage's units put the description of its table in their files. */
export function described(stage: Stage, { source }: Settings): Stage {
  if (!stage.isTable) return stage;
  const descriptions = { [stage.name]: JSON.stringify(describeTable(stage.name, requestUnits(source))) };
  return {
    ...stage,
    plan: async (...given) => (await stage.plan(...given)).map((unit) => ({ ...unit, descriptions })),
  };
}

function unchecked(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const fromSeries = [
    ...FROM_SERIES.flatMap((stages) => stages(settings)),
    ...historyStages(SERIES_HISTORY, settings),
  ];
  if (settings.source.format === "series") return [...seriesTableStages(pipeline), ...fromSeries];

  const { format } = settings.source;
  if (isRunLog(format)) return [...runLogStages(format, pipeline), ...requestStages(settings), ...fromSeries];

  const toUsage = [
    ...(settings.source.format === "google-2011" ? ingestStages(pipeline) : []),
    ...machineUsageStages(pipeline),
  ];
  if (targetsMachines(settings)) return [...toUsage, ...machineStages(settings)];
  return [...toUsage, ...labelStages(settings, GOOGLE_JOBS), ...requestStages(settings), ...fromSeries];
}
