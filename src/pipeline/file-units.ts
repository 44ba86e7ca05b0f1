// The units that ingest one file of a user's own.

import type { Json } from "../runner/stage.js";
import { machineNameOf } from "../sources/file-names.js";
import type { FoundFile } from "../sources/find-files.js";
import { TABLE_SQL } from "../sources/open-table.js";
import { readerQueries } from "../sources/reader.js";
import { type LayoutName, TABLE_LAYOUTS } from "../sources/table-layouts.js";
import { TEXT_FORMATS, type TextFormat } from "../sources/text-formats.js";
import type { Settings } from "./settings.js";
import type { FileUnit } from "./source-stage.js";
import { queriesOf } from "./sql-stage.js";

export interface FileWork {
  /** The queries under `sql/` for the file's datasets. */
  sql: string[];
  /** What the format's SQL reads, beside the settings for times and numbers. */
  variables: Record<string, Json>;
}

/** For a CSV, Parquet or JSON Lines file with one of these layouts. */
export function tableUnit(
  file: FoundFile,
  layouts: LayoutName[],
  work: FileWork,
  settings: Settings,
): FileUnit {
  const readers = readerQueries({ setup: TABLE_SQL }, ...layouts.map((name) => TABLE_LAYOUTS[name].reader));
  const variables = { ...work.variables, layouts, "source.columns": settings.source.columns ?? {} };
  return fileUnit(file, "ingest-table", readers, { ...work, variables }, settings);
}

export function textUnit(file: FoundFile, format: TextFormat, work: FileWork, settings: Settings): FileUnit {
  const variables = { ...work.variables, format };
  return fileUnit(file, "ingest-text", readerQueries(TEXT_FORMATS[format]), { ...work, variables }, settings);
}

function fileUnit(
  { name, path }: FoundFile,
  task: string,
  readers: Record<string, string>,
  { sql, variables }: FileWork,
  { source, time_zone }: Settings,
): FileUnit {
  const { date_format = null, decimal = null, time_unit = null, origin = null } = source;
  return {
    key: name,
    name,
    source: path,
    task: `pipeline/tasks/${task}.js`,
    queries: { ...readers, ...queriesOf(sql) },
    settings: {
      time_zone,
      source: { date_format, decimal, time_unit, origin },
      file_machine: machineNameOf(name),
      ...variables,
    },
  };
}
