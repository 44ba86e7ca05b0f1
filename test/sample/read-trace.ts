import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";

const COLUMNS = {
  job_events: `time ubigint, missing int, job bigint, event int, owner text, class int, name text, logical_name text`,
  machine_events: "time ubigint, machine bigint, event int, platform text, cpu double, memory double",
  task_events: `time ubigint, missing int, job bigint, task int, machine bigint, event int, owner text, class int,
    priority int, cpu double, memory double, disk double, different_machines int`,
  task_usage: `time ubigint, end_time ubigint, job bigint, task int, machine bigint, cpu double, memory double,
    assigned double, unmapped double, cache double, max_memory double, disk_time double, disk double,
    max_cpu double, max_disk_time double, cpi double, mai double, portion double, aggregation int,
    sampled_cpu double`,
};

/** Loads each table in file order, so `rowid` is a row's position, and `steps`, each task's changes of state. */
export async function loadTrace(folder: string): Promise<DuckDBConnection> {
  const connection = await (await DuckDBInstance.create()).connect();
  for (const [table, columns] of Object.entries(COLUMNS)) {
    const types = columns.split(",").map((column) => column.trim().replace(/(\w+) (\w+)/, "'$1': '$2'"));
    await connection.run(
      `create table ${table} as
       select * exclude (filename), regexp_extract(filename, 'part-(\\d+)-of-\\d+.csv.gz$', 1)::int as part
       from read_csv($1, header = false, auto_detect = false, filename = true, columns = {${types}})`,
      [join(folder, table, "*.csv.gz")],
    );
  }
  await connection.run(`
    create table steps as
    select *, lag(event) over task as event_before, lag(time) over task as time_before,
      lag(machine) over task as machine_before, lead(event) over task is null as is_last
    from task_events where event <= 6 window task as (partition by job, task order by rowid)`);
  return connection;
}

/** The first value of a query's first row. */
export async function numberOf(connection: DuckDBConnection, sql: string): Promise<number> {
  const value = (await connection.runAndReadAll(sql)).getRowsJS()[0]?.[0];
  return value === null ? Number.NaN : Number(value);
}

/** Each part's text by its path. The gzipped bytes may differ between builds of zlib. */
export function partTexts(folder: string): Map<string, string> {
  const paths = Object.keys(COLUMNS).flatMap((table) =>
    readdirSync(join(folder, table)).map((name) => `${table}/${name}`),
  );
  return new Map(paths.sort().map((path) => [path, gunzipSync(readFileSync(join(folder, path))).toString()]));
}
