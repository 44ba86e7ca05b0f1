import type { Stage } from "../runner/stage.js";
import { FILE_KINDS } from "../sources/file-kinds.js";
import { metricsOf } from "../sources/file-names.js";
import { type FoundFile, findFiles, noFiles } from "../sources/find-files.js";
import { MACHINE_LAYOUTS } from "../sources/table-layouts.js";
import { tableUnit, textUnit } from "./file-units.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { type FileUnit, sourceStage } from "./source-stage.js";
import { ROW_KINDS } from "./store/row-kinds.js";

const SQL = ["sources/machine-table/machine_parts.sql", "machines/usage/file_machines.sql"];
const KIND = FILE_KINDS["machine-table"];

/** From a user's tables of machines and saved Prometheus queries to the dataset `machine_parts`. */
export function machineTableStage({ source, out, settings }: Pipeline): Stage {
  const files = findFiles(source, KIND, out);
  const metrics = metricsOf(files.map(({ name }) => name));
  return sourceStage(
    {
      name: "ingest_machine_table",
      kind: ROW_KINDS.usage,
      shared: { "machines.bucket_s": settings.machines.bucket_s },
      files: () => files.map((file, index) => unitOf(file, metrics[index]!, settings)),
      whenEmpty() {
        throw noFiles(source, KIND);
      },
    },
    settings,
  );
}

function unitOf(file: FoundFile, metric: string, settings: Settings): FileUnit {
  const { layout = null, step_s = null, machine_labels = null } = settings.source;
  if (/\.json(\.gz)?$/i.test(file.name)) {
    return textUnit(
      file,
      "prometheus",
      { sql: SQL, variables: { metric, "source.machine_labels": machine_labels } },
      settings,
    );
  }
  const variables = { metric, "source.layout": layout, "source.step_s": step_s };
  return tableUnit(file, layout ? [layout] : [...MACHINE_LAYOUTS], { sql: SQL, variables }, settings);
}
