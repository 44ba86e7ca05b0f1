import { basename } from "node:path";
import type { Json, Stage } from "../runner/stage.js";
import { findAlibabaUsage } from "../sources/alibaba-2018-usage.js";
import { findDuxHosts, noHosts } from "../sources/dux.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { type FileUnit, type SourceStage, sourceStage } from "./source-stage.js";
import { auditUnit, queriesOf } from "./sql-stage.js";

/** Reads Alibaba's `machine_usage` into `machine_parts`. */
export function alibabaStage({ source, settings }: Pipeline): Stage {
  const path = findAlibabaUsage(source);
  const task = path.endsWith(".tar.gz") ? "ingest-archive" : "ingest";
  const unit = fileUnit(task, "machine_usage", path, settings, { table: "Alibaba's machine_usage" });
  return ingestStage({ name: "ingest_alibaba", files: () => [unit] }, settings);
}

/** Reads host load traces into `machine_parts`. */
export function duxStage({ source, settings }: Pipeline): Stage {
  const units = findDuxHosts(source).map(({ host, path }) =>
    fileUnit("ingest-dux", host, path, settings, { table: "a host load trace", host }),
  );
  const whenEmpty = (): never => {
    throw noHosts(source, "holds no files");
  };
  return ingestStage({ name: "ingest_dux", files: () => units, whenEmpty }, settings);
}

function ingestStage(stage: SourceStage, settings: Settings): Stage {
  const audit = auditUnit("machine_parts", { refusals: "no_machine_samples" });
  return sourceStage(
    { ...stage, audit, shared: { "machines.bucket_s": settings.machines.bucket_s } },
    settings,
  );
}

function fileUnit(
  task: string,
  key: string,
  path: string,
  { source }: Settings,
  own: Record<string, Json>,
): FileUnit {
  return {
    key,
    name: basename(path),
    source: path,
    task: `pipeline/tasks/${task}.js`,
    queries: queriesOf([
      `sources/${source.format}/read.sql`,
      "machines/usage/machine_parts.sql",
      "machines/usage/file_machines.sql",
    ]),
    settings: own,
  };
}
