import { sizesOf } from "../forecast/installed.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import { BATCH_MACROS, type Batching, batchedStage } from "../stages/batched-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import type { JobInput } from "./label-stages.js";

const sql = queriesIn("demand");
export const LOAD_MACROS = sql.macros("load/macros");
/** They read `attempts` and `load_scope`. */
export const SPANS = [LOAD_MACROS, sql.view("load/spans"), sql.view("load/grouped_spans")];
const WASTE_MACROS = sql.macros("waste/macros");

const BY_JOB: Batching = { stage: "load_batches", plan: "load_plan", files: [] };
const BY_DAY: Batching = {
  stage: "day_batches",
  plan: "day_plan",
  files: ["attempts"],
  digested: [BY_JOB.stage, "attempts"],
};

/** From attempts to what is held, queued, used, waited for and wasted. */
export function loadStages(input: JobInput, { capacity }: ForecastSettings): Stage[] {
  const sizes = sizesOf(capacity.installed);
  const table = {
    key: ["bucket_start", "resource", "group_by", "group_name"],
    checks: [sql.audit("checks/groups_add_up")],
  };
  return [
    sqlStage({
      name: BY_JOB.stage,
      queries: [sql.table("load/load_scope"), sql.table("load/load_plan")],
      needs: ["attempts", "coverage"],
      variables: { sized_groups: [...new Set(["all", ...sizes.map(({ group_by }) => group_by)])].sort() },
      isInternal: true,
    }),
    batchedStage(BY_JOB, {
      queries: [
        ...SPANS,
        ...["pauses", "digests", "cohorts", "changes"].map((name) => sql.table(`load/load_${name}`)),
      ],
      needs: ["attempts"],
      isInternal: true,
    }),
    sqlStage({
      name: BY_DAY.stage,
      queries: [BATCH_MACROS, LOAD_MACROS, sql.table("load/day_plan")],
      needs: [BY_JOB.stage, "load_changes"],
      isInternal: true,
    }),
    // Peaks and quantiles do not add up over jobs, so these go by days.
    batchedStage(BY_DAY, {
      queries: [
        ...SPANS,
        sql.macros("load/batch_days"),
        sql.table("load/load_rises"),
        sql.table("load/waits"),
      ],
      needs: ["attempts"],
    }),
    sqlStage({
      queries: [
        LOAD_MACROS,
        sql.temporary("load/span"),
        sql.temporary("load/load_keys"),
        sql.refusal("checks/too_many_groups"),
        sql.view("buckets"),
        sql.temporary("load/load_buckets"),
        ...input.use.queries,
        sql.table("load/load_losses"),
        sql.table("load/load_areas"),
        sql.table("load/load", "load_hourly"),
      ],
      needs: [BY_JOB.stage, "load_changes", "waits", "coverage", ...input.use.needs],
      variables: { grain: "hourly" },
      ...table,
      checks: [...table.checks, sql.notice("checks/approximate_load")],
    }),
    sqlStage({
      queries: [sql.table("load/load", "load_daily")],
      needs: ["load_hourly"],
      variables: { grain: "daily" },
      ...table,
    }),
    sqlStage({
      queries: [...input.sizes.queries, sql.table("load/installed")],
      needs: input.sizes.needs,
      variables: { sizes: JSON.stringify(sizes) },
    }),
    batchedStage(BY_JOB, {
      queries: [...SPANS, WASTE_MACROS, sql.table("waste/waste_by_job")],
      needs: ["attempts", "tasks", "task_labels"],
    }),
    ...["owner", "account"].map((subject) =>
      sqlStage({
        queries: [WASTE_MACROS, sql.table("waste/waste", `waste_by_${subject}`)],
        needs: ["waste_by_job"],
        variables: { subject },
      }),
    ),
  ];
}
