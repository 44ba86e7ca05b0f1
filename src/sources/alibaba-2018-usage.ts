import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";

/** Quickest to read first, since an archive often stays beside what was unpacked from it. */
const NAMES = ["machine_usage.csv", "machine_usage.csv.gz", "machine_usage.tar.gz"];

/** The file that holds the `machine_usage` table of Alibaba's 2018 trace: `source`, or one in that folder. */
export function findAlibabaUsage(source: string): string {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (stat && !stat.isDirectory()) return source;
  const path = NAMES.map((name) => join(source, name)).find(existsSync);
  if (path) return path;
  throw new TracecastError(
    "input",
    `The source ${source} ${stat ? "holds no machine_usage" : "does not exist"}. Point --source at ${NAMES.join(" or ")}, or at its folder.`,
  );
}
