import type { Stage } from "../runner/stage.js";
import { batchedStage } from "./batched-stage.js";
import type { Pipeline } from "./load-pipeline.js";
import { machineTableStage } from "./machine-table-stage.js";
import { alibabaStage, duxStage } from "./sampled-ingest-stages.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

interface UsageInput {
  /** The stage that writes `machine_parts`. */
  ingest: string;
  /** Stages that describe the machines. */
  others?: string[];
  /** The folder under `sql/` that says how the format's parts become readings. */
  folder?: string;
  /** What a full machine reads, where the input does not say. */
  fullScale?: number;
}

/** From a source to the table `machine_usage`. Google's files are read by `ingestStages`, which come first. */
export function machineUsageStages(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const after = (ingest: Stage, fullScale?: number): Stage[] => [
    ingest,
    ...usageStages(settings, { ingest: ingest.name, fullScale }),
  ];
  switch (settings.source.format) {
    case "google-2011":
      return usageStages(settings, {
        ingest: "ingest_task_usage",
        others: ["ingest_machine_events"],
        folder: "sources/google-2011/machine_usage",
      });
    case "machine-table":
      return after(machineTableStage(pipeline));
    case "alibaba-2018-usage":
      return after(alibabaStage(pipeline), 100);
    case "dux":
      return after(duxStage(pipeline));
    default:
      return [];
  }
}

function usageStages({ machines, forecast, limits }: Settings, input: UsageInput): Stage[] {
  const { ingest, others = [], folder = "machines/usage", fullScale = 1 } = input;
  const { bucket_s, ids = [], sample = null, capacity = null } = machines;
  const batching = { stage: "usage_batches", plan: "usage_plan", files: [ingest] };
  return [
    sqlStage({
      name: batching.stage,
      sql: [
        "batches/macros.sql",
        "machines/usage/chosen_machines.sql",
        `${folder}/stated_capacities.sql`,
        "machines/usage/machine_capacities.sql",
        `${folder}/whole_stretches.sql`,
        "batches/usage_batches.sql",
        "batches/usage_plan.sql",
      ],
      needs: [ingest, ...others],
      settings: {
        machines: { bucket_s, ids, sample, capacity },
        limits: { batch_rows: limits.batch_rows },
        "forecast.seed": sample === null ? null : forecast.seed,
        full_scale: fullScale,
      },
      isInternal: true,
      checks: { notices: "absent_machines", settings: { machines: { ids } } },
    }),
    batchedStage(batching, {
      sql: [`${folder}/macros.sql`, "machines/usage/machine_usage.sql"],
      needs: [ingest],
      settings: { machines: { bucket_s } },
      checks: { key: ["machine_id", "bucket_start"] },
    }),
  ];
}
