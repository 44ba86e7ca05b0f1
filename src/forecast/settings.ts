import { z } from "zod";
import { MODELS } from "../models/catalogue.js";
import { count, name, type Parsed } from "../setting-types.js";
import { installedSetting } from "./installed.js";

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return /^[A-Za-z]/.test(name);
  } catch {
    return false;
  }
}

/** The system would take BST for Bangladesh and EST for Panama. What was stored with such a zone still has to open. */
export const isAmbiguousZone = (name: string): boolean =>
  /^(?!UTC|UCT|GMT|CET|EET|MET|WET|HST|JST|PRC|RO[CK])[A-Z]{3}$/i.test(name);

/** The parts of a series of requests, for each of which IGRU-SD trains a network. */
export const CLASSES = ["straggler", "non_straggler"] as const;
export type Class = (typeof CLASSES)[number];

const network = {
  window: count(2016),
  outputs: count(2016),
  units: count(512),
  epochs: count(100_000),
  learning_rate: z.number().positive().max(1),
  batch_size: count(65_536),
  calendar: z.boolean(),
  feedback: z.boolean(),
};

/** Each a number of buckets, or a time such as 90m. */
const cycles = z
  .array(z.union([z.int().min(2).max(1e5), z.string().regex(/^\d+(\.\d+)? ?(s|m|min|h|d|w)$/)]))
  .max(4);

export const forecastSections = {
  time_zone: z.string().refine(isTimeZone, "expected a zone name such as America/New_York").default("UTC"),
  history: z.strictObject({ runs: count(10_000).default(90) }).prefault({}),
  forecast: z
    .strictObject({
      target: z.enum(["requests", "machines"]).default("requests"),
      grain: z.enum(["hourly", "5min"]).default("hourly"),
      resources: z
        .array(z.enum(["cpu", "memory", "gpu"]))
        .min(1)
        .default(["cpu", "memory", "gpu"]),
      horizon: count(10_000).default(192),
      models: z.array(z.enum(["auto", ...Object.keys(MODELS)])).default(["auto"]),
      effort: z.enum(["full", "fast"]).default("full"),
      quantiles: z.array(z.number().min(0.001).max(0.999)).max(30).default([]),
      cycles: z
        .union([cycles, z.record(name, cycles)], "expected a list such as [24, 7d], or one for each series")
        .optional(),
      days_ahead: z.int().min(7).max(1830).default(182),
      holidays: z
        .string()
        .regex(/^[A-Za-z]{2}(-\w+){0,2}$/, "expected a country's code, such as SE or US-CA")
        .optional(),
      events: name.optional(),
      outside: name.optional(),
      min_history: count(1e6).default(12),
      from: z.iso.date().optional(),
      days: count(1e5).optional(),
      daily: z.enum(["sum", "direct"]).default("sum"),
      weekly: z.boolean().default(true),
      seed: z.int().min(0).max(1e9).default(1),
      engine: z.enum(["fused", "tfjs"]).default("fused"),
    })
    .prefault({}),
  backtest: z
    .strictObject({
      buckets: count(10_000).default(336),
      whole_horizons: z.boolean().default(false),
    })
    .prefault({}),
  capacity: z
    .strictObject({
      quantile: z.number().gt(0).lt(1).default(0.95),
      installed: installedSetting.optional(),
      full: z.number().gt(0).max(10).default(0.85),
      rule_days: count(3650).default(8),
      rule_margin: z.number().min(0).max(100).default(0.15),
    })
    .prefault({}),
  comparison: z
    .strictObject({
      repeats: count(1000).default(10),
      reported_mape: z.record(z.string(), z.record(z.string(), z.number())).default({}),
    })
    .optional(),
  network: z
    .strictObject({
      window: network.window.default(24),
      outputs: network.outputs.default(24),
      units: network.units.default(8),
      epochs: network.epochs.default(200),
      learning_rate: network.learning_rate.default(0.003),
      batch_size: network.batch_size.default(16),
      calendar: network.calendar.default(true),
      feedback: network.feedback.default(false),
      straggler: z.strictObject(network).partial().optional(),
      non_straggler: z.strictObject(network).partial().optional(),
    })
    .prefault({}),
};

export type ForecastSettings = Parsed<typeof forecastSections> & { source?: object };

/** The names of the columns that a table of series has beside its values. */
export const regressorsOf = ({ source }: ForecastSettings): string[] =>
  (source as { regressors?: string[] } | undefined)?.regressors ?? [];
