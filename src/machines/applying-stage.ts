import { TracecastError } from "../errors.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { auditUnit } from "../stages/sql-stage.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import { namedInputs } from "../tables/named-inputs.js";
import { queriesIn } from "../tables/query.js";
import type { ApplyingSettings } from "./apply-fleet.js";
import { APPLYING } from "./unit-queries.js";

const NAME = "machine_forecasts";
const QUERIES = Object.values(APPLYING).flat();
const [SERVED, PLAN] = [APPLYING.views[0]!, queriesIn("machines").read("forecasts/read_plan")];

type Plan = Pick<ApplyingSettings, "auto" | "lpaw"> & {
  metric: string;
  batch: number;
  trained_batch: number;
  digest: string;
};

/** Applies the models that `machine_models` lists. `saved` is their output folder, if it is another. */
export function applyingStage(
  { forecast: { engine } }: ForecastSettings,
  saved: string | null = null,
): Stage {
  async function plan(inputs: Datasets): Promise<Unit[]> {
    const plans = await withDatabase(
      { views: await namedInputs([SERVED, PLAN], inputs), threads: 1 },
      async (db) => {
        await db.run(`CREATE TABLE ${SERVED.name} AS\n${readSql(db, SERVED)}`);
        return readRows<Plan>(db, readSql(db, PLAN));
      },
    );
    if (plans.length === 0)
      throw new TracecastError(
        "input",
        "No machine can be forecast, since no metric that lasts to the input's end has a trained model.",
      );
    return plans.map((own) => ({
      key: `${own.metric} batch ${own.batch}`,
      task: "machines/apply-fleet.js",
      queries: QUERIES,
      settings: { ...own, saved, engine } satisfies ApplyingSettings,
      reads: { machine_usage: null, trained_machines: null, fleet_batches: null },
      needsThread: true,
    }));
  }
  return {
    name: NAME,
    needs: ["machine_usage", "fleet_spans", "machine_models"],
    queries: QUERIES,
    isTable: true,
    plan,
    audit: auditUnit(NAME, {
      key: ["model", "metric", "machine_id", "horizon_s"],
      checks: [queriesIn("forecast").audit("checks/finite_forecasts")],
    }),
  };
}
