import type { Json } from "../runner/stage.js";
import { isParquet, type LayoutName } from "../sources/table-layouts.js";
import type { Settings } from "./settings.js";
import type { FileUnit } from "./source-stage.js";
import { queriesOf } from "./sql-stage.js";

export interface TableFile {
  key: string;
  source: string;
  layout: LayoutName;
  /** Queries under `sql/`, which start from the view `raw`. */
  sql: string[];
  /** What those queries read, beside the settings for parsing. */
  variables: Record<string, Json>;
}

const READERS = ["header", "fields", "decimal"].map((name) => `sources/read_${name}.sql`);

/** The unit that ingests one CSV or Parquet file of a user's long table. */
export function tableUnit(file: TableFile, settings: Settings): FileUnit {
  const { key, source, layout, sql, variables } = file;
  const { date_format = null, decimal = null } = settings.source;
  return {
    key,
    name: key,
    task: "pipeline/tasks/ingest-table.js",
    queries: {
      read: `sources/read_${isParquet(source) ? "parquet" : "csv"}.sql`,
      ...queriesOf([...READERS, ...sql]),
    },
    settings: {
      layout,
      time_zone: settings.time_zone,
      source: { date_format, decimal },
      ...variables,
    },
    source,
  };
}
