import { basename } from "node:path";
import type { AlibabaTable } from "../sources/alibaba-2018.js";
import type { Settings } from "./settings.js";
import type { FileUnit } from "./source-stage.js";
import { queriesOf } from "./sql-stage.js";

/** The unit that streams a table of Alibaba's trace in pieces. Without a path it writes empty datasets. */
export function alibabaUnit(
  table: AlibabaTable,
  path: string | undefined,
  sql: string[],
  { limits }: Settings,
): FileUnit {
  const name = basename(path ?? table);
  return {
    key: path ? table : `no ${table}`,
    name,
    source: path,
    task: `pipeline/tasks/${path?.endsWith(".tar.gz") ? "ingest-archive" : "ingest"}.js`,
    queries: queriesOf(sql),
    settings: { table, file: path ? name : null },
    limits: { piece_mb: limits.piece_mb },
  };
}
