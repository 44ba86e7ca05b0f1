import { TracecastError } from "../errors.js";
import type { Datasets, Stage, Unit } from "../runner/stage.js";
import { readRows, withDatabase } from "../tables/database.js";
import type { Settings } from "./settings.js";
import { auditUnit, sqlStage } from "./sql-stage.js";
import type { TrainingSettings } from "./tasks/train.js";

interface SeriesEntry {
  unique_id: string;
  grain: string;
  observed: number;
}

/** Days that are forecast directly look a week back, a day at a time, as in the paper. */
const DIRECT_DAILY = { window: 7, outputs: 1, horizon: 8 };

/** From series to trained models and their forecasts. */
export function forecastStages(settings: Settings): Stage[] {
  const { time_zone, forecast } = settings;
  return [
    sqlStage({
      before: ["series/series_index.sql"],
      sql: "series/timeline.sql",
      needs: ["series"],
      settings: { time_zone, forecast: { horizon: Math.max(forecast.horizon, DIRECT_DAILY.horizon) } },
      isInternal: true,
    }),
    {
      name: "models",
      needs: ["series", "timeline"],
      isTable: true,
      plan: async (inputs) => (await readParts(inputs)).map((series) => trainingUnit(series, settings)),
      audit: auditUnit("models", { key: ["unique_id", "model"] }),
    },
    sqlStage({
      sql: "forecasts/forecasts.sql",
      needs: ["models", "timeline"],
      settings: { time_zone, forecast: { daily: forecast.daily } },
      checks: { key: ["unique_id", "model", "step"], audits: ["finite_forecasts"] },
    }),
  ];
}

function readParts(inputs: Datasets): Promise<SeriesEntry[]> {
  return withDatabase({ views: { series_index: inputs.series_index! }, threads: 1 }, (db) =>
    readRows<SeriesEntry>(db, "FROM series_index WHERE part_of IS NOT NULL"),
  );
}

function trainingUnit({ unique_id, grain, observed }: SeriesEntry, { forecast, igru_sd }: Settings): Unit {
  const { horizon, ...shape } = grain === "daily" ? DIRECT_DAILY : { ...igru_sd, horizon: forecast.horizon };
  const needed = shape.window + shape.outputs;
  if (observed < needed) {
    const advice =
      grain === "daily"
        ? "set forecast.daily=sum"
        : `lower igru_sd.window or igru_sd.outputs${grain === "hourly" ? ", forecast 5-minute buckets (pipelines/google-2011-short.yaml)" : ""}`;
    throw new TracecastError(
      "input",
      `Too little history to forecast: the input has ${observed} complete ${grain} buckets, and igru_sd needs ${needed}. Add more input, ${advice}, or stop before training with --select +requests_${grain}.`,
    );
  }
  return {
    key: `igru_sd ${unique_id}`,
    task: "pipeline/tasks/train.js",
    queries: {
      versions: "series/read_versions.sql",
      calendar: "series/read_calendar.sql",
      predictions: "forecasts/predictions.sql",
      models: "forecasts/models.sql",
    },
    settings: {
      unique_id,
      grain,
      model: "igru_sd",
      forecast: { horizon, seed: forecast.seed, engine: forecast.engine },
      igru_sd: { ...igru_sd, ...shape },
    } satisfies TrainingSettings,
    // tfjs-node has threads of its own, and its binding is not safe to load in several of ours.
    needsThread: forecast.engine === "fused",
  };
}
