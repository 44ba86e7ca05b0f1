import type { Stage } from "../runner/stage.js";
import type { Pipeline } from "./load-pipeline.js";
import { machineTableStage } from "./machine-table-stage.js";
import { alibabaStage, duxStage } from "./sampled-ingest-stages.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

interface UsageInput {
  needs: string[];
  /** The folder under `sql/` whose `macros.sql` turns the format's parts into readings. */
  folder?: string;
  /** What a full machine reads, where the input does not say. */
  fullScale?: number;
}

/** From a source to the table `machine_usage`. Google's files are read by `ingestStages`, which come first. */
export function machineUsageStages(pipeline: Pipeline): Stage[] {
  const { settings } = pipeline;
  const after = (ingest: Stage, fullScale?: number): Stage[] => [
    ingest,
    usageStage(settings, { needs: [ingest.name], fullScale }),
  ];
  switch (settings.source.format) {
    case "google-2011": {
      const needs = ["ingest_task_usage", "ingest_machine_events"];
      return [usageStage(settings, { needs, folder: "sources/google-2011/machine_usage" })];
    }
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

function usageStage({ machines, forecast }: Settings, input: UsageInput): Stage {
  const { needs, folder = "machines/usage", fullScale = 1 } = input;
  const { bucket_s, ids = [], sample = null, capacity = null } = machines;
  return sqlStage({
    name: "machine_usage",
    sql: [
      `${folder}/macros.sql`,
      "machines/usage/machine_usage.sql",
      "machines/usage/machine_capacities.sql",
    ],
    needs,
    settings: {
      "machines.bucket_s": bucket_s,
      "machines.ids": ids,
      "machines.sample": sample,
      "machines.capacity": capacity,
      "forecast.seed": sample === null ? null : forecast.seed,
      full_scale: fullScale,
    },
    checks: {
      key: ["machine_id", "bucket_start"],
      notices: "absent_machines",
      settings: { "machines.ids": ids },
    },
  });
}
