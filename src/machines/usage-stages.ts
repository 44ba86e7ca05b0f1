import type { Stage } from "../runner/stage.js";
import { BATCH_MACROS, batchedStage } from "../stages/batched-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { type Query, queriesIn } from "../tables/query.js";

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
export function usageStages(input: UsageInput, hasInventory: boolean): Stage[] {
  const { ingest, others = [], folder = FOLDER } = input;
  const own = queriesIn(folder);
  // The usage reads none of them. It follows them so that selecting it checks its values against the capacities.
  const sizes = ["machine_sizes"];
  const batching = {
    stage: "usage_batches",
    plan: "usage_plan",
    files: [ingest],
    digested: sizes,
    whole: sizes,
  };
  return [
    sqlStage({
      name: batching.stage,
      queries: [
        BATCH_MACROS,
        sql.table("chosen_machines"),
        own.table("whole_stretches"),
        sql.table("usage_batches"),
        sql.table("usage_plan"),
      ],
      needs: [ingest, ...others],
      isInternal: true,
      checks: [
        // Other formats' files add up to a machine.
        ...(folder === FOLDER ? [sql.refusal("checks/shared_names")] : []),
        queriesIn("machines").notice("checks/absent_machines"),
      ],
    }),
    sizeStage(input, own.view("stated_inventory"), hasInventory),
    batchedStage(batching, {
      queries: [own.macros("macros"), sql.table("machine_usage")],
      needs: [ingest],
      key: ["machine_id", "bucket_start"],
    }),
    {
      ...sqlStage({
        queries: [sql.table("misfits")],
        needs: ["machine_sizes", "machine_usage"],
        variables: { knows_scale: input.fullScale !== undefined },
        isInternal: true,
        checks: [sql.warning("checks/misfits")],
      }),
      isCheck: true,
    },
  ];
}

/** What the input and the user's inventory say of each machine. */
function sizeStage(
  { ingest, others = [], fullScale = 1 }: UsageInput,
  stated: Query,
  hasInventory: boolean,
): Stage {
  const listed = hasInventory ? [] : [sql.view("no_inventory", "listed_machines")];
  const stageWith = (standIns: Query[]): Stage =>
    sqlStage({
      queries: [
        ...standIns,
        ...listed,
        stated,
        sql.temporary("inventory"),
        sql.table("machine_groups"),
        sql.table("machine_sizes"),
        sql.refusal("checks/unknown_labels"),
      ],
      name: "machine_sizes",
      needs: [ingest, ...others, "usage_batches", ...(hasInventory ? ["listed_machines"] : [])],
      variables: { full_scale: fullScale },
      isInternal: true,
    });
  const [whole, bare] = [stageWith([]), stageWith([sql.view("no_inventory", "file_inventory")])];
  // Only tables of machines have that dataset, and of those not a file that was retained as an earlier release read it.
  return { ...bare, plan: (inputs, store) => (inputs.file_inventory ? whole : bare).plan(inputs, store) };
}
