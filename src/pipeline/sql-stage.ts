import { basename } from "node:path";
import type { Json, Stage, Unit } from "../runner/stage.js";

export interface Checks {
  /** The columns that tell one row from another. */
  key?: string[];
  /** Further queries for offending rows, under `sql/audits/`. */
  audits?: string[];
  /** A query under `sql/notices/` whose messages the user is shown. */
  notices?: string;
  /** A query under `sql/notices/` whose first message stops the run as bad input. */
  refusals?: string;
  settings?: Record<string, Json>;
}

export interface SqlStage {
  /** Queries under `sql/`, in order. Each writes the dataset with its file's name, which later ones can read. */
  sql: string[];
  /** The stage's name, if not the last query's. A lone query then writes the dataset of this name. */
  name?: string;
  needs: string[];
  settings?: Record<string, Json>;
  /** Its output feeds other stages and is not published. */
  isInternal?: boolean;
  checks?: Checks;
}

export function queriesOf(paths: string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [basename(path, ".sql"), path]));
}

/** A stage that writes the results of queries. */
export function sqlStage(stage: SqlStage): Stage {
  const { sql, name = basename(sql.at(-1)!, ".sql"), needs, settings = {}, isInternal, checks } = stage;
  const queries = sql.length === 1 ? { [name]: sql[0]! } : queriesOf(sql);
  return {
    name,
    needs,
    isTable: !isInternal,
    plan: () => [{ key: name, task: "pipeline/tasks/transform.js", queries, settings }],
    audit: checks && auditUnit(name, checks),
  };
}

export function auditUnit(table: string, { key, audits = [], notices, refusals, settings }: Checks): Unit {
  const names = key ? ["unique_key", ...audits] : audits;
  return {
    key: "audit",
    task: "pipeline/tasks/audit.js",
    queries: {
      ...Object.fromEntries(names.map((name) => [name, `audits/${name}.sql`])),
      ...(notices && { notices: `notices/${notices}.sql` }),
      ...(refusals && { refusals: `notices/${refusals}.sql` }),
    },
    settings: { table, ...(key && { key }), ...settings },
  };
}
