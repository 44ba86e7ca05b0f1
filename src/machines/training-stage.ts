import { rounded } from "../figures.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { Remarks, Stage } from "../runner/stage.js";
import { readEntries, storedFiles } from "../runner/store-entries.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { queryRows, readRows, readSql, withDatabase } from "../tables/database.js";
import { namedInputs } from "../tables/named-inputs.js";
import { queriesIn } from "../tables/query.js";
import type { TrainingSettings } from "./fit-models.js";
import type { MachineSettings } from "./settings.js";
import { TRAINING } from "./unit-queries.js";

type Settings = MachineSettings & ForecastSettings;
type Plan = Pick<TrainingSettings, "metric" | "fold" | "batch" | "horizons">;

const sql = queriesIn("machines/training");
const QUERIES = Object.values(TRAINING).flat();
/** The stored runs whose errors may call for a training. */
const RECENT_RUNS = 3;

/** Trains and scores the fleet's models, and saves those that forecast. Later runs keep them while they serve. */
export function trainingStage(settings: Settings): Stage {
  const variables = { time_zone: settings.time_zone, machines: settings.machines };
  return {
    name: "machine_models",
    needs: ["machine_usage", "fleet_spans", "machine_skipped", "machine_days"],
    queries: QUERIES,
    isTable: true,
    plan: (inputs) => trainingUnits(inputs, settings),
    async whyRenew(datasets, store) {
      if (!settings.machines.forecast) return "machines.forecast is off, so only scores are wanted";
      const [renewal, standIn] = [sql.read("read_renewal"), sql.read("no_forecasts")];
      const stored = readEntries(store.folder, "kept_machine_forecasts")
        .slice(-RECENT_RUNS)
        .flatMap((entry) => storedFiles(entry, entry.stage).map(({ path }) => path));
      const views = {
        ...(await namedInputs([renewal], datasets)),
        ...(stored.length > 0 && { kept_machine_forecasts: stored }),
      };
      return withDatabase({ views, variables }, async (db) => {
        if (stored.length === 0)
          await db.run(`CREATE VIEW kept_machine_forecasts AS\n${readSql(db, standIn)}`);
        return (await readRows<{ reason: string | null }>(db, readSql(db, renewal)))[0]!.reason;
      });
    },
    async inspect(_, { trained_days, machine_days }): Promise<Remarks> {
      const views = { trained_days: trained_days!, machine_days: machine_days! };
      const [age] = await queryRows<{ trained_through: string; days: number }>(sql.read("read_age").file, {
        views,
        variables,
      });
      if (!age?.days) return {};
      const { retrain_days } = settings.machines;
      return {
        notices: [
          `Updated, not retrained: the machine models and their scores are from the input up to ${age.trained_through}. Days of input since: ${rounded(age.days)}, and machines.retrain_days is ${retrain_days}.`,
        ],
      };
    },
  };
}

async function trainingUnits(
  { fleet_spans, fleet_horizons, fleet_batches }: Datasets,
  settings: Settings,
): Promise<Unit[]> {
  const views = { fleet_spans: fleet_spans!, fleet_horizons: fleet_horizons!, fleet_batches: fleet_batches! };
  const plans = await queryRows<Plan>(sql.read("read_plan").file, { views, threads: 1 });
  const { sweep, ...tsa } = settings.tsa;
  const { paper, ...lpaw } = settings.lpaw;
  const { cutoff_every, quantile, models, ids = null, sample = null, bucket_s, batch } = settings.machines;
  const { seed, engine } = settings.forecast;
  // The input's digests may be an earlier night's, so the settings that shape it are named too.
  const input = { ids, sample, bucket_s, batch };

  const unit = (model: TrainingSettings["model"], plan: Plan, k = tsa.k): Unit => ({
    key: `${model} ${plan.metric} ${plan.fold}${plan.batch ? ` batch ${plan.batch}` : ""}${model === "tsa" ? ` k=${k}` : ""}`,
    task: "machines/train-fleet.js",
    queries: QUERIES,
    settings: {
      ...({
        model,
        ...plan,
        forecast: { seed, engine },
        machines: { cutoff_every, quantile },
        tsa: { ...tsa, k },
        lpaw,
      } satisfies TrainingSettings),
      input,
    },
    reads: { machine_usage: null },
    needsThread: true,
    isLong: model !== "baselines",
  });
  const tested = plans.filter((plan) => plan.fold === "test");
  const rivals = [...(paper ? (["lpaw_paper", "lpaw_paper_hindsight"] as const) : []), ...new Set(models)];
  // The longest units come first, so that the short ones fill the end.
  return [
    ...plans.map((plan) => unit("lpaw", plan)),
    ...rivals.flatMap((model) => tested.map((plan) => unit(model, plan))),
    ...[...new Set(sweep)]
      .filter((k) => k !== tsa.k)
      .flatMap((k) => tested.map((plan) => unit("tsa", plan, k))),
    ...tested.map((plan) => unit("baselines", plan)),
  ];
}
