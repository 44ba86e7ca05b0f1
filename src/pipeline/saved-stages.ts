import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { checkFormat } from "../runner/output-folder.js";
import { readManifest } from "../runner/publish.js";
import type { Stage } from "../runner/stage.js";
import { literalPattern } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import type { Pipeline } from "./load-pipeline.js";
import { type Settings, targetsMachines } from "./settings.js";
import { sqlStage } from "./sql-stage.js";
import { described, stagesOf } from "./stages.js";

/** What training learned besides the models, and is taken over as it is. */
const LEARNED = ["weights", "error_quantiles", "capacity_scores"];
const NEED_TRAINING = ["backtests", "scores", "leaderboard", "repeats", "comparison"];

/** The pipeline's stages with nothing trained: what `folder` has saved stands in. */
export function savedModelStages(pipeline: Pipeline, folder: string): Stage[] {
  if (targetsMachines(pipeline.settings)) {
    throw new TracecastError(
      "usage",
      "tracecast forecast applies the models of series. For machines, use tracecast run.",
    );
  }
  const manifest = checkFormat(folder) ? readManifest(folder) : undefined;
  const published = manifest?.stages;
  if (!published || !["models", ...LEARNED].every((name) => name in published)) {
    throw new TracecastError(
      "usage",
      `${folder} holds no trained models. Point --models at the output of a whole run.`,
    );
  }
  const [then, now] = [manifest.settings as Settings, pipeline.settings].map(builtIn);
  const changed = Object.keys(now!).find((key) => JSON.stringify(then![key]) !== JSON.stringify(now![key]));
  if (changed) {
    throw new TracecastError(
      "usage",
      `The models in ${folder} were trained with ${changed}=${JSON.stringify(then![changed])}. Use the same, or train again with tracecast run.`,
    );
  }
  if (holdsTraining(pipeline.out)) {
    throw new TracecastError(
      "usage",
      `${pipeline.out} holds trained models, which this would replace. Choose another --out.`,
    );
  }
  const tables = publishedTables(folder);
  const digestFor = (name: string): string => digestOf(JSON.stringify(published[name]));

  return stagesOf(pipeline)
    .filter(({ name }) => !NEED_TRAINING.includes(name))
    .map((stage): Stage => {
      const { name } = stage;
      const saved = { folder, digest: digestFor(name in published ? name : "models") };
      if (LEARNED.includes(name)) {
        const files = tables[name]!.map(literalPattern);
        return described(
          sqlStage({ name, sql: ["forecasts/saved.sql"], needs: [], settings: { files, saved } }),
          pipeline.settings,
        );
      }
      if (name !== "models") return stage;
      const task = "pipeline/tasks/apply.js";
      return {
        ...stage,
        plan: async (inputs) =>
          (await stage.plan(inputs)).map((unit) => ({
            ...unit,
            task,
            settings: { ...unit.settings, saved },
          })),
      };
    });
}

/** The settings that models and their quantiles cannot be used without. */
function builtIn({ time_zone, forecast, capacity, labels, requests }: Settings): Record<string, unknown> {
  return {
    time_zone,
    labels,
    "requests.first_only": requests.first_only,
    "forecast.horizon": forecast.horizon,
    "capacity.quantile": capacity.quantile,
  };
}

function holdsTraining(out: string): boolean {
  return Object.keys(readManifest(out)?.stages.models ?? {}).some((path) => path.startsWith("models"));
}
