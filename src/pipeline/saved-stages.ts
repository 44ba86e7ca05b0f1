import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { FITTED, TRAIN_OTHERS, TRAIN_STAGES } from "../forecast/train-stages.js";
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
const NEED_TRAINING = [
  "backtests",
  "scores",
  "leaderboard",
  "repeats",
  "comparison",
  "training_epochs",
  "training_windows",
];

/** The pipeline's stages with nothing trained: what `folder` has saved stands in. */
export function savedModelStages(pipeline: Pipeline, folder: string): Promise<Stage[]> {
  if (targetsMachines(pipeline.settings)) {
    throw new TracecastError(
      "usage",
      "tracecast forecast applies the models of series. For machines, use tracecast run.",
    );
  }
  const manifest = checkFormat(folder) ? readCurrentBuild(folder) : undefined;
  const published = manifest?.stages;
  if (!published || !["models", ...LEARNED].every((name) => name in published)) {
    throw new TracecastError(
      "usage",
      `${folder} holds no trained models. Point --models at the output of a whole run.`,
    );
  }
  const { behind } = manifest;
  const trainers = savingStages(manifest);
  const isOlderThanModels = (input: string): boolean =>
    trainers.some((trainer) => !behind[trainer]?.inputs.includes(input));
  const unfit = LEARNED.find((name) => behind[name]?.inputs.some(isOlderThanModels));
  if (unfit) throw new TracecastError("usage", `In ${folder}, ${behindMessage(unfit, behind[unfit]!)}`);
  const [then, now] = [settingsSchema.parse(settingsOf(manifest, "models")), pipeline.settings].map(builtIn);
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

  return stagesOf(pipeline, (stage) => {
    const { name } = stage;
    const saved = { folder, digest: digestFor(TRAIN_STAGES.includes(name) ? trainers : [name]) };
    if (NEED_TRAINING.includes(name)) return [];
    if (TRAIN_STAGES.includes(name)) return applying(stage, saved, tables.series!);
    if (![...LEARNED, LEARNED_OF_LOAD].includes(name) || !(name in published)) return stage;
    const variables = { files: tables[name]!.map(literalPattern), saved };
    return sqlStage({ queries: [queriesIn("forecast").table("saved", name)], needs: [], variables });
  });
}

interface Unserved {
  unique_id: string;
  reason: string;
  is_total: boolean;
}

/** A stage that trains, applying the saved models. Those of a series whose values have another size forecast nothing. */
function applying(stage: Stage, saved: { folder: string; digest: string }, trained_series: string[]): Stage {
  let unserved: Unserved[] = [];
  const refusal = ({ unique_id, reason }: Unserved): string =>
    `The models in ${saved.folder} cannot serve ${unique_id}: ${reason}. Check its unit, or train again with tracecast run.`;
  const applied = (queries: Query[]): Query[] => [
    ...queries.filter(({ kind }) => kind === "read"),
    ...FITTED,
  ];
  const isLast = stage.name === TRAIN_OTHERS;
  return {
    ...stage,
    queries: applied(stage.queries),
    async plan(inputs, store) {
      const units = await stage.plan(inputs, store);
      const views: Datasets = { series: inputs.series!, series_index: inputs.series_index!, trained_series };
      unserved = await queryRows("forecast/read_unserved.sql", { views });
      const reasons = new Map(unserved.map(({ unique_id, reason }) => [unique_id, reason]));
      const idsOf = ({ settings }: Unit): string[] => settings.unique_ids as string[];
      if (isLast && unserved.length > 0 && units.flatMap(idsOf).every((id) => reasons.has(id)))
        throw new TracecastError("input", refusal(unserved[0]!));
      return units.map((unit) => ({
        ...unit,
        task: "forecast/apply.js",
        queries: applied(unit.queries),
        settings: { ...unit.settings, saved, unserved: idsOf(unit).map((id) => reasons.get(id) ?? "") },
      }));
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
    "capacity.quantile": capacity.quantile,
  };
}

/** The stages whose saved models a build has. */
function savingStages(build?: Build): string[] {
  return Object.entries(build?.stages ?? {})
    .filter(([, files]) => Object.keys(files).some((path) => path.startsWith("models/")))
    .map(([stage]) => stage);
}
