import { digestOf } from "../digest.js";
import { TracecastError } from "../errors.js";
import { checkFormat } from "../runner/output-folder.js";
import { readManifest } from "../runner/publish.js";
import type { Stage } from "../runner/stage.js";
import { literalPattern } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import type { Pipeline } from "./load-pipeline.js";
import { sqlStage } from "./sql-stage.js";
import { stagesOf } from "./stages.js";

/** What training learned besides the models, and is taken over as it is. */
const LEARNED = ["weights", "error_quantiles", "capacity_scores"];
const NEED_TRAINING = ["backtests", "scores", "leaderboard", "repeats", "comparison"];

/** The pipeline's stages with nothing trained: what `folder` has saved stands in. */
export function savedModelStages(pipeline: Pipeline, folder: string): Stage[] {
  const published = checkFormat(folder) ? readManifest(folder)?.stages : undefined;
  if (!published || !["models", ...LEARNED].every((name) => name in published)) {
    throw new TracecastError(
      "usage",
      `${folder} holds no trained models. Point --models at the output of a whole run.`,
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
        return sqlStage({ name, sql: ["forecasts/saved.sql"], needs: [], settings: { files, saved } });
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

function holdsTraining(out: string): boolean {
  return Object.keys(readManifest(out)?.stages.models ?? {}).some((path) => path.startsWith("models"));
}
