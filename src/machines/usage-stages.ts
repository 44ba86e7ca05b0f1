import type { Stage } from "../runner/stage.js";
import { BATCH_MACROS, batchedStage } from "../stages/batched-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";

/** How a format gives machine usage. */
export interface UsageInput {
  /** The stage that writes `machine_parts` and `file_machines`. */
  ingest: string;
  /** Stages that describe the machines. */
  others?: string[];
  /** The folder under `sql/` that says how the format's parts become readings, if they are no samples. */
  folder?: string;
  /** What a full machine reads, where the format fixes that and the input does not say. */
  fullScale?: number;
}

const FOLDER = "machines/usage";
const sql = queriesIn(FOLDER);

/** From the files' datasets to the table `machine_usage`. */
export function usageStages(input: UsageInput): Stage[] {
  const { ingest, others = [], folder = FOLDER, fullScale = 1 } = input;
  const own = queriesIn(folder);
  const batching = { stage: "usage_batches", plan: "usage_plan", files: [ingest] };
  return [
    sqlStage({
      name: batching.stage,
      queries: [
        BATCH_MACROS,
        sql.table("chosen_machines"),
        own.table("stated_capacities"),
        sql.table("machine_capacities"),
        own.table("whole_stretches"),
        sql.table("usage_batches"),
        sql.table("usage_plan"),
      ],
      needs: [ingest, ...others],
      variables: { full_scale: fullScale },
      isInternal: true,
      checks: [
        // Other formats' files add up to a machine.
        ...(folder === FOLDER ? [sql.refusal("checks/shared_names")] : []),
        queriesIn("machines").notice("checks/absent_machines"),
      ],
    }),
    batchedStage(batching, {
      queries: [own.macros("macros"), sql.table("machine_usage")],
      needs: [ingest],
      key: ["machine_id", "bucket_start"],
    }),
    {
      ...sqlStage({
        queries: [sql.table("misfits")],
        needs: [batching.stage, "machine_usage"],
        variables: { knows_scale: input.fullScale !== undefined },
        isInternal: true,
        checks: [sql.warning("checks/misfits")],
      }),
      isCheck: true,
    },
  ];
}
