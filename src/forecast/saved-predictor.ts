import { existsSync } from "node:fs";
import { join } from "node:path";
import { TracecastError } from "../errors.js";
import { plainHistory } from "../models/history.js";
import { type About, openModel } from "../models/saved-model.js";
import { queryRows } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import { modelPath } from "./fits.js";
import { combine } from "./weights.js";

type Values = ArrayLike<number | null>;
/** `values` are consecutive buckets, with null for a gap, and the last begins at `lastStart`. A regressor has those and the horizon's. */
type Predict<Result> = (values: Values, lastStart: Date, regressors?: Record<string, Values>) => Result;

export interface SavedPredictor {
  uniqueId: string;
  model: string;
  /** The length of a bucket. */
  stepS: number;
  /** How many buckets `predict` returns. */
  horizon: number;
  /** The buckets that follow. */
  predict: Predict<number[]>;
  /** The same with their quantiles, each under the name that it has in `forecasts`. */
  predictQuantiles: Predict<Record<string, number>[]>;
}

interface Member {
  model: string;
  /** By step. */
  weights: number[];
}

/** A row of `error_quantiles`. */
type ErrorBand = Record<string, number> & { from_step: number; typical: number };

const WEEK_H = 168;
const DAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** A single model loads without them. */
const tablesIn = (out: string): Record<string, string[]> =>
  existsSync(join(out, "tables")) ? publishedTables(out) : {};

/** The saved models behind one of a series, each with its weights: `auto`'s members, or the model itself. */
export async function savedMembers(out: string, unique_id: string, model: string): Promise<Member[]> {
  if (model !== "auto") return [{ model, weights: [] }];
  const { weights } = tablesIn(out);
  return weights
    ? queryRows("forecast/saved/read_weights.sql", { views: { weights }, variables: { unique_id } })
    : [];
}

export async function openPredictor(
  out: string,
  uniqueId: string,
  model: string,
  members: Member[],
): Promise<SavedPredictor> {
  const saved = await Promise.all(
    members.map((member) => openModel(join(out, modelPath(uniqueId, member.model)))),
  );
  const { about } = saved[0]!;
  const { horizon } = about.forecast;
  const weights = Array.from({ length: horizon }, (_, step) =>
    members.map((member) => member.weights[step] ?? 1),
  );
  const { error_quantiles } = tablesIn(out);
  const bands = error_quantiles
    ? await queryRows<ErrorBand>("forecast/saved/read_bands.sql", {
        views: { error_quantiles },
        variables: { unique_id: uniqueId, model },
      })
    : [];

  const predict: Predict<number[]> = (values, lastStart, given = {}) => {
    const known = numbersOf(values);
    if (!known.some(Number.isFinite))
      throw new TracecastError("input", `${model} needs at least one value to forecast from.`);
    if (known.some((value) => Math.abs(value) === Infinity) || !Number.isFinite(lastStart?.getTime?.()))
      throw new TracecastError(
        "usage",
        "predict takes finite values or null, and the last one's start as a Date.",
      );
    const hourOf = calendar(about, lastStart);
    const hours = Float64Array.from({ length: known.length + horizon }, (_, index) =>
      hourOf(index - known.length + 1),
    );
    const forecasts = saved.map(({ about: { regressors: names = [] }, restore }) => {
      const regressors = names.map((name) => regressorOf(name, given[name], hours.length));
      return restore({ regressors }).predict(plainHistory(known, hours));
    });
    return [...combine({ horizon, yhat: forecasts }, 0, weights)];
  };

  return {
    uniqueId,
    model,
    stepS: about.step_s,
    horizon,
    predict,
    predictQuantiles(values, lastStart, regressors) {
      if (bands.length === 0)
        throw new TracecastError(
          "usage",
          `${out} has no quantiles of ${model} for "${uniqueId}". The table error_quantiles lists those that it has.`,
        );
      const floor = numbersOf(values).some((value) => value < 0) ? -Infinity : 0;
      return predict(values, lastStart, regressors).map((yhat, index) => {
        const { typical, ...band } = bands.findLast(({ from_step }) => from_step <= index + 1)!;
        const columns = Object.entries(band)
          .filter(([name]) => /^e(\d|_mean)/.test(name))
          .map(([name, error]) => [
            name === "e_mean" ? "mean" : `q${name.slice(1)}`,
            Math.max(floor, yhat + (Math.abs(yhat) + typical) * error),
          ]);
        return { step: index + 1, yhat, ...Object.fromEntries(columns) };
      });
    },
  };
}

const numbersOf = (values: Values): Float64Array => Float64Array.from(values, (value) => value ?? Number.NaN);

function regressorOf(name: string, values: Values | undefined, length: number): Float64Array {
  if (values?.length === length && Number.isFinite(values[length - 1])) return numbersOf(values);
  throw new TracecastError(
    "input",
    `The regressor ${name} needs ${length} values: one for each of the series', and each of the horizon's.`,
  );
}

/** The local hour of the week, so many buckets after the last. Buckets of over an hour follow the local clock. */
function calendar({ step_s, time_zone }: About, last: Date): (buckets: number) => number {
  const clock = new Intl.DateTimeFormat("en-US", {
    timeZone: time_zone,
    weekday: "short",
    hour: "numeric",
    minute: "numeric",
    second: "numeric",
    hourCycle: "h23",
  });
  function hourAt(ms: number): number {
    const { weekday, hour, minute, second } = Object.fromEntries(
      clock.formatToParts(ms).map(({ type, value }) => [type, value]),
    );
    return 24 * DAYS.indexOf(weekday!) + Number(hour) + Number(minute) / 60 + Number(second) / 3600;
  }
  if (step_s <= 3600) return (buckets) => hourAt(last.getTime() + buckets * step_s * 1000);
  const lastHour = hourAt(last.getTime());
  return (buckets) => (((lastHour + (buckets * step_s) / 3600) % WEEK_H) + WEEK_H) % WEEK_H;
}
