import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TracecastError } from "../../errors.js";
import type { Query } from "../../tables/query.js";
import type { Input } from "../format.js";
import { type FileUnit, INGEST } from "../source-stage.js";

export type AlibabaTable = "machine_usage" | "batch_task" | "batch_instance";

/** Quickest to read first, since an archive often stays beside what was unpacked from it. */
const namesOf = (table: AlibabaTable): string[] => [`${table}.csv`, `${table}.csv.gz`, `${table}.tar.gz`];

/**
 * The file that holds a table of Alibaba's 2018 trace, in the folder `source`. A source that is a file is the
 * table that the pipeline cannot do without, unless it is named for the instances, whose tasks then lie beside it.
 */
export function findAlibabaTable(source: string, table: AlibabaTable): string | undefined {
  if (!statSync(source, { throwIfNoEntry: false })?.isFile()) {
    return namesOf(table)
      .map((name) => join(source, name))
      .find(existsSync);
  }
  if (!basename(source).startsWith("batch_instance")) return table === "batch_instance" ? undefined : source;
  return table === "batch_instance" ? source : findAlibabaTable(dirname(source), table);
}

export function noAlibabaTable(source: string, table: AlibabaTable): TracecastError {
  return new TracecastError(
    "input",
    `The source ${source} ${existsSync(source) ? `holds no ${table}` : "does not exist"}. Point --source at ${namesOf(table).join(" or ")}, or at its folder.`,
  );
}

/** Whether the source is a folder with the first of these tables, or a file with the name of any. */
export function holdsTable(source: string, ...tables: AlibabaTable[]): boolean {
  return statSync(source).isDirectory()
    ? findAlibabaTable(source, tables[0]!) !== undefined
    : tables.flatMap(namesOf).includes(basename(source));
}

/** The unit that streams a table in pieces. Without a path it writes empty datasets. */
export function alibabaUnit(
  table: AlibabaTable,
  path: string | undefined,
  queries: Query[],
  { settings }: Input,
): FileUnit {
  const name = basename(path ?? table);
  return {
    key: path ? table : `no ${table}`,
    name,
    source: path,
    task: path?.endsWith(".tar.gz") ? "formats/alibaba-2018/ingest-archive.js" : INGEST,
    queries,
    settings: { opened_as: "csv", table, file: path ? name : null },
    limits: { piece_mb: settings.limits.piece_mb },
  };
}
