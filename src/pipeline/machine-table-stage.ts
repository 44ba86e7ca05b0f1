import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { TracecastError } from "../errors.js";
import type { Stage, Unit } from "../runner/stage.js";
import { isParquet, positionOf, TABLE_LAYOUTS } from "../sources/table-layouts.js";
import { createView, withDatabase } from "../tables/database.js";
import type { Pipeline } from "./load-pipeline.js";
import { tableUnit } from "./table-unit.js";

const SQL = ["read_samples", "read_problem", "machine_parts"].map(
  (name) => `sources/machine-table/${name}.sql`,
);
const TABLE_FILE = /\.(csv|tsv|parquet|pq)(\.gz)?$/i;
/** Such as `.snapshot/` and Spark's `_temporary/`. */
const HIDDEN = /(^|[\\/])[._]/;
const INTEGER_TYPE = /^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$/;
const ADVICE = "Point --source at a CSV or Parquet file of machine_id, ts, cpu, or at a folder of them.";

/** From a user's table of `machine_id, ts, cpu` to the dataset `machine_parts`, with a unit for each file. */
export function machineTableStage({ source, settings }: Pipeline): Stage {
  const { folder, names } = findFiles(source);
  const variables = { bucket_s: settings.machines.bucket_s };
  const plan = async (): Promise<Unit[]> => {
    const idType = await sharedIdType(names.map((name) => join(folder, name)));
    return names.map((key) =>
      tableUnit(
        { key, source: join(folder, key), layout: "machines", idType, sql: SQL, variables },
        settings,
      ),
    );
  };
  return { name: "ingest_machine_table", needs: [], isTable: false, plan };
}

function findFiles(source: string): { folder: string; names: string[] } {
  const stat = statSync(source, { throwIfNoEntry: false });
  if (!stat) throw new TracecastError("input", `The source ${source} does not exist. ${ADVICE}`);
  if (!stat.isDirectory()) return { folder: dirname(source), names: [basename(source)] };
  const names = readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((name) => TABLE_FILE.test(name) && !HIDDEN.test(name))
    .filter((name) => !statSync(join(source, name), { throwIfNoEntry: false })?.isDirectory())
    .sort();
  if (names.length === 0) {
    throw new TracecastError(
      "input",
      `The folder ${source} holds no .csv, .csv.gz or .parquet file. ${ADVICE}`,
    );
  }
  return { folder: source, names };
}

/** Ids stay integers only if every file has them so, because the parts are read as one dataset. */
async function sharedIdType(paths: string[]): Promise<string> {
  if (!paths.every(isParquet)) return "VARCHAR";
  const types = new Set<string>();
  for (const path of paths) types.add(await idTypeOf(path));
  const found = [...types];
  if (!found.every((type) => INTEGER_TYPE.test(type))) return "VARCHAR";
  if (found.length === 1) return found[0]!;
  return types.has("UBIGINT") ? "VARCHAR" : "BIGINT";
}

function idTypeOf(path: string): Promise<string> {
  return withDatabase({}, async (db) => {
    try {
      await createView(db, "file", [path]);
      const result = await db.run("FROM file LIMIT 0");
      return String(result.columnType(positionOf(TABLE_LAYOUTS.machines[0]!, result.columnNames())));
    } catch {
      // The file's own unit says what is wrong with it.
      return "VARCHAR";
    }
  });
}
