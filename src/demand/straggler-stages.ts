import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { BATCH_MACROS } from "../stages/batched-stage.js";
import { sqlStage, TRANSFORM } from "../stages/sql-stage.js";
import { queryRows } from "../tables/database.js";
import { type Query, queriesIn } from "../tables/query.js";
import type { DemandSettings } from "./settings.js";

const sql = queriesIn("demand/stragglers");
const MACROS = sql.macros("macros");
const INPUTS = [sql.view("running_tasks"), sql.view("task_inputs")];
const NEEDS = ["attempts", "task_labels", "jobs"];
const LEARNING = [
  MACROS,
  sql.temporary("learned_jobs"),
  sql.temporary("block_rates"),
  sql.table("straggler_rates"),
  sql.temporary("training_moments", "moments"),
  ...INPUTS,
  sql.read("read_examples"),
  sql.table("straggler_models"),
];

/** The same queries judge the input's end and the backtest's cutoffs. */
const judging = (cutoffs: string, table: string): { queries: Query[]; needs: string[] } => ({
  queries: [
    MACROS,
    sql.temporary(cutoffs, "cutoffs"),
    sql.temporary("moments"),
    sql.view("saved_rates", "block_rates"),
    ...INPUTS,
    sql.view("judged_tasks"),
    sql.table(table),
  ],
  needs: [...NEEDS, "straggler_plan", "straggler_models"],
});

/** From ended jobs to warnings of the tasks that still run, their backtest, and the machines that slow tasks down. */
export function stragglerStages({ stragglers: { min_probability } }: DemandSettings): Stage[] {
  async function plan({ straggler_plan }: Datasets): Promise<Unit[]> {
    const trainings = await queryRows<{ trained_at: string; digest: string }>(sql.read("read_plan").file, {
      views: { straggler_plan: straggler_plan! },
      threads: 1,
    });
    return trainings.map(({ trained_at, digest }) => ({
      key: trained_at,
      task: "demand/learn-stragglers.js",
      queries: LEARNING,
      settings: { trained_at, min_probability },
      reads: { training_jobs: digest },
    }));
  }
  // These stages are one unit each, which would fill all of `limits.memory_mb` and is hardly slower in less.
  const memoryShare = 0.65;
  return [
    sqlStage({
      queries: [
        BATCH_MACROS,
        MACROS,
        ...["straggler_span", "training_jobs", "straggler_plan"].map((name) => sql.table(name)),
      ],
      needs: NEEDS,
      isInternal: true,
    }),
    {
      name: "straggler_models",
      needs: [...NEEDS, "straggler_plan"],
      queries: LEARNING,
      isTable: true,
      plan,
      whenEmpty: () => ({
        key: "no models",
        task: TRANSFORM,
        queries: [sql.table("no_rates", "straggler_rates"), sql.table("no_models", "straggler_models")],
        settings: {},
        reads: {},
      }),
    },
    sqlStage({
      ...judging("live_cutoffs", "straggler_warnings"),
      key: ["job_id", "task_index"],
      memoryShare,
    }),
    sqlStage({ ...judging("backtest_cutoffs", "straggler_backtests"), memoryShare }),
    sqlStage({ queries: [sql.table("straggler_scores")], needs: ["straggler_backtests"] }),
    sqlStage({
      queries: [sql.macros("hosts"), sql.table("straggler_machines")],
      memoryShare,
      needs: [...NEEDS, "straggler_plan"],
    }),
  ];
}
