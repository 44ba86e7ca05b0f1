import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TracecastError } from "../errors.js";
import type { Stage } from "../runner/stage.js";
import type { Pipeline } from "./load-pipeline.js";
import { sourceStage } from "./source-stage.js";
import { tableUnit } from "./table-unit.js";

const SQL = [
  "sources/machine-table/read_samples.sql",
  "sources/machine-table/machine_parts.sql",
  "machines/usage/file_machines.sql",
];
const TABLE_FILE = /\.(csv|tsv|parquet|pq)(\.gz)?$/i;
/** Such as `.snapshot/` and Spark's `_temporary/`. */
const HIDDEN = /(^|[\\/])[._]/;
const ADVICE = "Point --source at a CSV or Parquet file of machine_id, ts, cpu, or at a folder of them.";

/** From a user's table of `machine_id, ts, cpu` to the dataset `machine_parts`, with a unit for each file. */
export function machineTableStage({ source, settings }: Pipeline): Stage {
  const { folder, names } = findFiles(source);
  return sourceStage(
    {
      name: "ingest_machine_table",
      shared: { "machines.bucket_s": settings.machines.bucket_s },
      files: () =>
        names.map((key) =>
          tableUnit(
            { key, source: join(folder, key), layout: "machines", sql: SQL, variables: {} },
            settings,
          ),
        ),
      whenEmpty() {
        throw new TracecastError(
          "input",
          `The folder ${source} holds no .csv, .csv.gz or .parquet file. ${ADVICE}`,
        );
      },
    },
    settings,
  );
}

function findFiles(source: string): { folder: string; names: string[] } {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat) throw new TracecastError("input", `The source ${source} does not exist. ${ADVICE}`);
  if (!stat.isDirectory()) return { folder: dirname(source), names: [basename(source)] };
  const names = readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((name) => TABLE_FILE.test(name) && !HIDDEN.test(name))
    .filter((name) => !statSync(join(source, name), { throwIfNoEntry: false })?.isDirectory())
    .sort();
  return { folder: source, names };
}
