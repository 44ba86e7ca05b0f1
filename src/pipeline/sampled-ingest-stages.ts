import type { Json, Stage, Unit } from "../runner/stage.js";
import { findAlibabaUsage } from "../sources/alibaba-2018-usage.js";
import { findDuxHosts } from "../sources/dux.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { auditUnit } from "./sql-stage.js";

/** Reads Alibaba's `machine_usage` into `machine_parts`. */
export function alibabaStage({ source, settings }: Pipeline): Stage {
  const path = findAlibabaUsage(source);
  const task = path.endsWith(".tar.gz") ? "ingest-archive" : "ingest";
  return ingestStage("ingest_alibaba", [
    { ...reading(task, settings, { table: "Alibaba's machine_usage" }), key: "machine_usage", source: path },
  ]);
}

/** Reads host load traces into `machine_parts`. */
export function duxStage({ source, settings }: Pipeline): Stage {
  return ingestStage(
    "ingest_dux",
    findDuxHosts(source).map(({ host, path }) => ({
      ...reading("ingest-dux", settings, { table: "a host load trace", host }),
      key: host,
      source: path,
    })),
  );
}

function ingestStage(name: string, units: Unit[]): Stage {
  const audit = auditUnit("machine_parts", { refusals: "no_machine_samples" });
  return { name, needs: [], isTable: false, plan: () => units, audit };
}

function reading(task: string, { source, machines }: Settings, own: Record<string, Json>): Omit<Unit, "key"> {
  return {
    task: `pipeline/tasks/${task}.js`,
    queries: {
      read: `sources/${source.format}/read.sql`,
      malformed: "sources/malformed.sql",
      machine_parts: "machines/usage/machine_parts.sql",
    },
    settings: { ...own, "machines.bucket_s": machines.bucket_s },
  };
}
