import { availableParallelism } from "node:os";
import { z } from "zod";
import { MODEL_NAMES } from "../models/model-names.js";
import { formatOf } from "./formats.js";
import { count, machineSections } from "./machine-settings.js";
import { sourceSection } from "./source-settings.js";

export function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return /^[A-Za-z]/.test(name);
  } catch {
    return false;
  }
}

/** Every setting of a pipeline, with its default. docs/settings.md describes them. */
export const settingsSchema = z
  .strictObject({
    source: sourceSection,
    out: z.string().min(1).optional(),
    time_zone: z.string().refine(isTimeZone, "expected a zone name such as America/New_York").default("UTC"),
    workers: count(256).default(Math.min(availableParallelism(), 256)),
    executor: z.enum(["local", "slurm"]).default("local"),
    slurm: z
      .strictObject({
        partition: z.string().min(1).optional(),
        account: z
          .union([z.string().min(1), z.int()])
          .transform(String)
          .optional(),
        time: z
          .union([count(1e7), z.string().regex(/^(\d+-)?\d+(:\d+){0,2}$/)], {
            error: "expected minutes, or a time such as 2:30:00",
          })
          .transform(String)
          .default("1:00:00"),
        memory_mb: z.int().min(200).max(1e8).default(4000),
        cpus: count(256).default(1),
        max_tasks: count(1e6).default(50),
        max_array: count(4e6).optional(),
        retries: z.int().min(0).max(100).default(2),
        pack_s: z.number().positive().default(30),
        in_place_s: z.number().min(0).default(5),
        options: z.array(z.string().regex(/^--\w/, "expected an option such as --qos=long")).default([]),
      })
      .prefault({}),
    limits: z
      .strictObject({
        memory_mb: z.int().min(100).max(1e8).optional(),
        spill_folder: z.string().min(1).optional(),
        min_free_mb: z.int().min(0).max(1e12).default(100),
        unpacked_gb: z.number().positive().optional(),
        piece_mb: z.number().positive().max(1e6).default(256),
        batch_rows: count(1e12).default(5_000_000),
      })
      .prefault({}),
    freshness: z
      .strictObject({
        by: z.enum(["rows", "files"]).default("rows"),
        warn_h: z.number().positive().optional(),
        fail_h: z.number().positive().optional(),
      })
      .prefault({}),
    history: z.strictObject({ runs: count(10_000).default(90) }).prefault({}),
    labels: z
      .strictObject({
        multiplier: z.number().positive().max(1000).default(1.5),
        centre: z.enum(["mean", "median", "p90"]).default("mean"),
        min_peers: count(1e9).default(1),
        count_usage: z.boolean().default(true),
        count_memory: z.boolean().default(false),
        settle_s: z.int().min(0).max(1e9).default(600),
      })
      .prefault({}),
    requests: z
      .strictObject({
        first_only: z.boolean().default(false),
        five_minute: z.boolean().default(false),
      })
      .prefault({}),
    forecast: z
      .strictObject({
        target: z.enum(["requests", "machines"]).default("requests"),
        grain: z.enum(["hourly", "5min"]).default("hourly"),
        resources: z
          .array(z.enum(["cpu", "memory", "gpu"]))
          .min(1)
          .default(["cpu", "memory", "gpu"]),
        horizon: count(10_000).default(192),
        models: z.array(z.enum(["auto", ...MODEL_NAMES])).default(["auto"]),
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
    ...machineSections,
    network: z
      .strictObject({
        window: count(2016).default(24),
        outputs: count(2016).default(24),
        units: count(512).default(8),
        epochs: count(100_000).default(200),
        learning_rate: z.number().positive().max(1).default(0.003),
        batch_size: count(65_536).default(16),
        calendar: z.boolean().default(true),
      })
      .prefault({}),
  })
  .refine(
    ({ source, forecast, comparison }) =>
      source.format !== "series" || !(forecast.models.includes("igru_sd") || comparison),
    {
      path: ["source", "format"],
      error: "igru_sd and its comparison need task logs, whose stragglers they split off",
    },
  )
  .refine(({ forecast }) => forecast.daily === "sum" || forecast.grain === "hourly", {
    path: ["forecast", "daily"],
    error: "days are trained only beside forecast.grain: hourly",
  });

export type Settings = z.infer<typeof settingsSchema>;

/** Whether the pipeline forecasts machines, not series. Most formats leave no choice. */
export function targetsMachines({ source, forecast }: Settings): boolean {
  const { rows } = formatOf(source.format);
  return rows === "events" ? forecast.target === "machines" : rows === "usage";
}
