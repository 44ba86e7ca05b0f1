// Where the files of finished units go in a build.

import { digestOf } from "../digest.js";
import { partName } from "../tables/published.js";
import { datasetOf } from "./datasets.js";
import type { FinishedUnit } from "./unit.js";

export interface UnitFile {
  /** Within the build. */
  path: string;
  origin: string;
  digest: string;
}

export function filesToPublish(stage: string, units: FinishedUnit[]): UnitFile[] {
  // Two stages may add the same rows to one table.
  const tag = digestOf(stage).slice(0, 4);
  const parts = new Map<string, number>();
  const files: UnitFile[] = [];
  for (const unit of units) {
    for (const name in unit.files) {
      const [table, { digest }] = [datasetOf(name), unit.files[name]!];
      if (table) parts.set(table, (parts.get(table) ?? -1) + 1);
      const path = table ? `tables/${table}/${partName(parts.get(table)!, tag + digest)}` : name;
      files.push({ path, origin: `${unit.folder}/${name}`, digest });
    }
  }
  return files;
}

/** The tables that a build has, each with the stages that wrote it. */
export function writersIn(stages: Record<string, Record<string, string>>): Map<string, string[]> {
  const writers = new Map<string, string[]>();
  for (const [stage, files] of Object.entries(stages)) {
    const folders = new Set(Object.keys(files).map((path) => path.slice(0, path.lastIndexOf("/"))));
    for (const [root, table] of [...folders].map((folder) => folder.split("/")))
      if (root === "tables") writers.set(table!, [...(writers.get(table!) ?? []), stage]);
  }
  return writers;
}
