import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TracecastError } from "../errors.js";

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
