import { dirname, sep } from "node:path";
import type { Stage } from "../runner/stage.js";
import { FILE_KINDS } from "../sources/file-kinds.js";
import { type FoundFile, findFiles, noFiles, stemOf } from "../sources/find-files.js";
import { MACHINE_LAYOUTS } from "../sources/table-layouts.js";
import { tableUnit, textUnit } from "./file-units.js";
import type { Pipeline } from "./load-pipeline.js";
import { METRICS } from "./machine-settings.js";
import type { Settings } from "./settings.js";
import { type FileUnit, sourceStage } from "./source-stage.js";

const SQL = ["sources/machine-table/machine_parts.sql", "machines/usage/file_machines.sql"];
const KIND = FILE_KINDS["machine-table"];

/** From a user's tables of machines and saved Prometheus queries to the dataset `machine_parts`. */
export function machineTableStage({ source, out, settings }: Pipeline): Stage {
  const files = findFiles(source, KIND, out);
  return sourceStage(
    {
      name: "ingest_machine_table",
      shared: { "machines.bucket_s": settings.machines.bucket_s },
      files: () => files.map((file) => unitOf(file, source, settings)),
      whenEmpty() {
        throw noFiles(source, KIND);
      },
    },
    settings,
  );
}

function unitOf(file: FoundFile, source: string, settings: Settings): FileUnit {
  const { layout = null, step_s = null, machine_labels = null } = settings.source;
  // A file of one metric is of CPU, unless it is one of a folder's and its name or its subfolder's says otherwise.
  const places = file.path === source ? [] : [stemOf(file.name), ...dirname(file.name).split(sep).reverse()];
  const metric =
    places.map((place) => METRICS.find((name) => name === place.toLowerCase())).find(Boolean) ?? "cpu";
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
