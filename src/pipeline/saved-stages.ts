import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { POOLED_FITS } from "../forecast/model-units.js";
import { TRAIN_POOLED } from "../forecast/pooled-stage.js";
import { BATCH_SERIES, bySeries } from "../forecast/series-batches.js";
import { regressorsOf } from "../forecast/settings.js";
import { FITTED, TRAIN_OTHERS, TRAIN_STAGES } from "../forecast/train-stages.js";
import { applyingStage } from "../machines/applying-stage.js";
import { NEED_FLEET_TRAINING } from "../machines/machine-stages.js";
import { behindMessage } from "../runner/lineage.js";
import { type Build, readCurrentBuild, settingsOf } from "../runner/manifest.js";
import { checkFormat } from "../runner/output-folder.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import { literalPattern, queryRows } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import { type Query, queriesIn } from "../tables/query.js";
import type { Pipeline } from "./load-pipeline.js";
import { type Settings, settingsSchema, targetsMachines } from "./settings.js";
import { stagesOf } from "./stages.js";

/** What training learned besides the models, and is taken over as it is. */
const LEARNED = ["weights", "error_quantiles", "capacity_scores"];
/** The same for a log of jobs. The first release did not forecast load. */
const LEARNED_OF_LOAD = "peak_margins";
/** The intermediate tables that their stages write too. */
const DERIVED: Record<string, string[]> = { weights: ["past_auto"], error_quantiles: ["cutoff_quantiles"] };
const FLEET_MODELS = "machine_models";
const NEED_TRAINING = [
  "backtests",
  "scores",
  "leaderboard",
  "repeats",
  "comparison",
  "cycles",
  "error_pool",
  TRAIN_POOLED,
  "training_epochs",
  "training_windows",
];

/** The pipeline's stages with nothing trained: what `folder` has saved stands in. */
export async function savedModelStages(pipeline: Pipeline, folder: string): Promise<Stage[]> {
  const { settings } = pipeline;
  const isFleet = targetsMachines(settings);
  const hasSeries = !isFleet || Object.values(settings.tables).some(({ forecast }) => forecast);
  const manifest = checkFormat(folder) ? readCurrentBuild(folder) : undefined;
  const published = manifest?.stages;
  const needed = [...(hasSeries ? ["models", ...LEARNED] : []), ...(isFleet ? [FLEET_MODELS] : [])];
  if (
    !published ||
    !needed.every((name) => name in published) ||
    (isFleet && !savingStages(manifest).includes(FLEET_MODELS))
  ) {
    throw new TracecastError(
      "usage",
      `${folder} holds no trained models${isFleet ? " of machines" : ""}. Point --models at the output of a whole run.`,
    );
  }
  const { behind } = manifest;
  const trainers = savingStages(manifest);
  const isOlderThanModels = (input: string): boolean =>
    trainers.some((trainer) => !behind[trainer]?.inputs.includes(input));
  const unfit = LEARNED.find((name) => behind[name]?.inputs.some(isOlderThanModels));
  if (unfit) throw new TracecastError("usage", `In ${folder}, ${behindMessage(unfit, behind[unfit]!)}`);
  const [then, now] = [settingsSchema.parse(settingsOf(manifest, needed[0]!)), settings].map((each) => ({
    ...(hasSeries && builtIn(each)),
    ...(isFleet && builtIntoFleet(each)),
  }));
  const changed = Object.keys(now!).find((key) => JSON.stringify(then![key]) !== JSON.stringify(now![key]));
  if (changed) {
    throw new TracecastError(
      "usage",
      `The models in ${folder} were trained with ${changed}=${JSON.stringify(then![changed])}. Use the same, or train again with tracecast run.`,
    );
  }
  if (savingStages(readCurrentBuild(pipeline.out)).length > 0) {
    throw new TracecastError(
      "usage",
      `${pipeline.out} holds trained models, which this would replace. Choose another --out.`,
    );
  }
  const tables = publishedTables(folder);
  const digestFor = (stages: string[]): string =>
    digestOf(JSON.stringify(stages.map((name) => published[name])));

  const trained = hasSeries
    ? await queryRows<{ model: string }>("forecast/saved/read_models.sql", {
        views: { models: tables.models! },
      })
    : [];
  // A member that came after the release which trained them is no part of their `auto`.
  const models = [...trained.map(({ model }) => model), ...pipeline.settings.forecast.models];
  const sql = queriesIn("forecast");

  // Another fleet's totals are other series than the saved models learned.
  const applied = isFleet ? { ...settings, load: { ...settings.load, forecast: false } } : settings;

  return stagesOf({ ...pipeline, settings: applied }, (stage) => {
    const { name } = stage;
    const saved = { folder, digest: digestFor(TRAIN_STAGES.includes(name) ? trainers : [name]) };
    if ([...NEED_TRAINING, ...NEED_FLEET_TRAINING].includes(name)) return [];
    if (name === "machine_forecasts") return applyingStage(settings, folder);
    if (name === FLEET_MODELS) {
      const [files, machines] = [name, "trained_machines"].map((table) => tables[table]!.map(literalPattern));
      const queries = [
        queriesIn("machines").table("forecasts/saved_machines", "trained_machines"),
        sql.table("saved/whole", name),
      ];
      return sqlStage({ queries, needs: [], variables: { files: files!, machine_files: machines!, saved } });
    }
    if (TRAIN_STAGES.includes(name)) return applying(stage, saved, tables.series!, models);
    if (![...LEARNED, LEARNED_OF_LOAD].includes(name) || !(name in published)) return stage;
    const variables = { files: tables[name]!.map(literalPattern), saved };
    if (name === LEARNED_OF_LOAD)
      return sqlStage({ queries: [sql.table("saved/whole", name)], needs: [], variables });
    const derived = (DERIVED[name] ?? []).map((table) => sql.table(`saved/${table}`));
    return bySeries({
      name,
      queries: [BATCH_SERIES, sql.table("saved/batch", name), ...derived],
      needs: [],
      variables,
    });
  });
}

interface Unserved {
  unique_id: string;
  reason: string;
  is_total: boolean;
}

/** A stage that trains, applying the saved models. Those of a series whose values have another size forecast nothing. */
function applying(
  stage: Stage,
  saved: { folder: string; digest: string },
  trained_series: string[],
  models: string[],
): Stage {
  let unserved: Unserved[] = [];
  const refusal = ({ unique_id, reason }: Unserved): string =>
    `The models in ${saved.folder} cannot serve ${unique_id}: ${reason}. Check its unit, or train again with tracecast run.`;
  const applied = (queries: Query[]): Query[] => [
    ...queries.filter((query) => query.kind === "read" && query !== POOLED_FITS),
    ...FITTED,
  ];
  const isLast = stage.name === TRAIN_OTHERS;
  return {
    ...stage,
    needs: stage.needs.filter((need) => need !== TRAIN_POOLED),
    queries: applied(stage.queries),
    async plan(inputs, store) {
      const units = await stage.plan(inputs, store);
      const views: Datasets = { series: inputs.series!, series_index: inputs.series_index!, trained_series };
      unserved = await queryRows("forecast/saved/read_unserved.sql", { views });
      const reasons = new Map(unserved.map(({ unique_id, reason }) => [unique_id, reason]));
      const idsOf = ({ settings }: Unit): string[] => settings.unique_ids as string[];
      if (isLast && unserved.length > 0 && units.flatMap(idsOf).every((id) => reasons.has(id)))
        throw new TracecastError("input", refusal(unserved[0]!));
      return units.flatMap((unit) => {
        const { pooled_fits, ...reads } = unit.reads!;
        const own = (unit.settings.models as string[]).filter((model) => !isLast || models.includes(model));
        const unserved = idsOf(unit).map((id) => reasons.get(id) ?? "");
        const settings = { ...unit.settings, models: own, saved, unserved };
        return own.length > 0
          ? { ...unit, task: "forecast/apply.js", queries: applied(unit.queries), reads, settings }
          : [];
      });
    },
    inspect() {
      const [first, ...others] = unserved.filter(({ is_total }) => is_total);
      const more = others.length > 0 ? ` The table skipped lists ${others.length} more.` : "";
      return { warnings: isLast && first ? [refusal(first) + more] : [] };
    },
  };
}

/** The settings that models and their quantiles cannot be used without. */
function builtIn(settings: Settings): Record<string, unknown> {
  const { source, time_zone, forecast, capacity, labels, requests } = settings;
  return {
    "source.format": source.format,
    time_zone,
    labels,
    "requests.first_only": requests.first_only,
    "forecast.horizon": forecast.horizon,
    "forecast.effort": forecast.effort,
    "forecast.quantiles": forecast.quantiles,
    "source.regressors": regressorsOf(settings),
    "capacity.quantile": capacity.quantile,
  };
}

function builtIntoFleet({ time_zone, machines }: Settings): Record<string, unknown> {
  return {
    time_zone,
    "machines.bucket_s": machines.bucket_s,
    "machines.capacity": machines.capacity ?? null,
    "machines.horizons_s": machines.horizons_s,
    "machines.quantile": machines.quantile,
  };
}

/** The stages whose saved models a build has. */
function savingStages(build?: Build): string[] {
  return Object.entries(build?.stages ?? {})
    .filter(([, files]) => Object.keys(files).some((path) => path.startsWith("models/")))
    .map(([stage]) => stage);
}
