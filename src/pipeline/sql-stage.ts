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
  /** The query, under `sql/`. */
  sql: string;
  /** The name of the stage and of what it writes, if not the query's. */
  name?: string;
  /** Queries to write first. Each is a dataset that later queries and stages read by its file's name. */
  before?: string[];
  needs: string[];
  settings?: Record<string, Json>;
  /** Its output feeds other stages and is not published. */
  isInternal?: boolean;
  checks?: Checks;
}

/** A stage that writes the result of one query. */
export function sqlStage(stage: SqlStage): Stage {
  const { sql, name = basename(sql, ".sql"), before = [], needs, settings = {}, isInternal, checks } = stage;
  const queries = {
    ...Object.fromEntries(before.map((path) => [basename(path, ".sql"), path])),
    [name]: sql,
  };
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
