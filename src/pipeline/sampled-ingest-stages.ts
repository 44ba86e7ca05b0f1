import { basename } from "node:path";
import type { Stage } from "../runner/stage.js";
import { findAlibabaTable, noAlibabaTable } from "../sources/alibaba-2018.js";
import { findDuxHosts, noHosts } from "../sources/dux.js";
import { alibabaUnit } from "./alibaba-unit.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { type SourceStage, sourceStage } from "./source-stage.js";
import { auditUnit, queriesOf } from "./sql-stage.js";
import { ROW_KINDS } from "./store/row-kinds.js";

/** Reads Alibaba's `machine_usage` into `machine_parts`. */
export function alibabaStage({ source, settings }: Pipeline): Stage {
  const path = findAlibabaTable(source, "machine_usage");
  if (!path) throw noAlibabaTable(source, "machine_usage");
  const unit = alibabaUnit("machine_usage", path, sqlOf(settings), settings);
  return ingestStage({ name: "ingest_alibaba", files: () => [unit] }, settings);
}

/** Reads host load traces into `machine_parts`. */
export function duxStage({ source, settings }: Pipeline): Stage {
  const units = findDuxHosts(source).map(({ host, path }) => ({
    key: host,
    name: basename(path),
    source: path,
    task: "pipeline/tasks/ingest-dux.js",
    queries: queriesOf(sqlOf(settings)),
    settings: { table: "a host load trace", host },
  }));
  const whenEmpty = (): never => {
    throw noHosts(source, "holds no files");
  };
  return ingestStage({ name: "ingest_dux", files: () => units, whenEmpty }, settings);
}

function ingestStage(stage: Omit<SourceStage, "kind">, settings: Settings): Stage {
  const audit = auditUnit("machine_parts", { refusals: "no_machine_samples" });
  return sourceStage(
    { ...stage, kind: ROW_KINDS.usage, audit, shared: { "machines.bucket_s": settings.machines.bucket_s } },
    settings,
  );
}

function sqlOf({ source }: Settings): string[] {
  return [
    `sources/${source.format}/read.sql`,
    "machines/usage/machine_parts.sql",
    "machines/usage/file_machines.sql",
  ];
}
