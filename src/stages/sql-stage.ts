import type { Stage } from "../runner/stage.js";
import type { Json, Unit } from "../runner/unit.js";
import { type Query, queriesIn } from "../tables/query.js";

export const TRANSFORM = "stages/transform.js";

export interface Checks {
  /** The columns that tell one row from another. */
  key?: string[];
  /** Refusals, audits and notices over the stage's inputs and outputs. */
  checks?: Query[];
  /** What the SQL reads beside the pipeline's settings, which it gets by naming them. */
  variables?: Record<string, Json>;
}

export interface SqlStage extends Checks, Pick<Unit, "memoryShare"> {
  queries: Query[];
  /** The stage's name, if not the last query's. */
  name?: string;
  needs: string[];
  /** Its output feeds other stages and is not published. */
  isInternal?: boolean;
}

/** A stage that writes the results of queries. */
export function sqlStage(stage: SqlStage): Stage {
  const { queries, name = queries.at(-1)!.name, needs, variables = {}, isInternal, memoryShare } = stage;
  return {
    name,
    needs,
    queries,
    isTable: !isInternal,
    plan: () => [
      { key: name, task: TRANSFORM, queries, settings: variables, ...(memoryShare && { memoryShare }) },
    ],
    audit: auditUnit(name, stage),
  };
}

/** Undefined if there is nothing to check. Bad input is refused before an audit can fail on it. */
export function auditUnit(table: string, { key, checks = [], variables }: Checks): Unit | undefined {
  const queries = [
    ...checks.filter(({ kind }) => kind === "refusal"),
    ...(key ? [queriesIn("stages").audit("unique_key")] : []),
    ...checks.filter(({ kind }) => kind !== "refusal"),
  ];
  const settings = { table, ...(key && { key }), ...variables };
  return queries.length > 0 ? { key: "audit", task: TRANSFORM, queries, settings } : undefined;
}

/** The stage, with each unit that it plans passed through `change`. */
export function withUnits(stage: Stage, change: (unit: Unit, store: string) => Unit): Stage {
  return {
    ...stage,
    plan: async (inputs, store) =>
      (await stage.plan(inputs, store)).map((unit) => change(unit, store.folder)),
  };
}
