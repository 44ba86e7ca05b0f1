import type { Json, Unit } from "../runner/stage.js";
import { isParquet, type LayoutName } from "../sources/table-layouts.js";
import type { Settings } from "./settings.js";
import { queriesOf } from "./sql-stage.js";

export interface TableFile {
  key: string;
  source: string;
  layout: LayoutName;
  idType?: string;
  /** Queries under `sql/`, which start from the view `raw`. */
  sql: string[];
  /** What those queries read, beside the settings for parsing. */
  variables: Record<string, Json>;
}

const READERS = ["header", "ragged", "fields", "decimal"].map((name) => `sources/read_${name}.sql`);

/** The unit that ingests one CSV or Parquet file of a user's long table. */
export function tableUnit(file: TableFile, settings: Settings): Unit {
  const { key, source, layout, idType = "VARCHAR", sql, variables } = file;
  const { date_format = null, decimal = null } = settings.source;
  return {
    key,
    task: "pipeline/tasks/ingest-table.js",
    queries: {
      read: `sources/read_${isParquet(source) ? "parquet" : "csv"}.sql`,
      ...queriesOf([...READERS, ...sql]),
    },
    settings: {
      layout,
      id_type: idType,
      time_zone: settings.time_zone,
      source: { date_format, decimal },
      ...variables,
    },
    source,
  };
}
