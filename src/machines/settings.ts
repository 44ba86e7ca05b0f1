import { z } from "zod";
import { LPAW_DEFAULTS as LPAW, RIVALS, TSA_DEFAULTS as TSA } from "../models/fleet/fleet-settings.js";
import { count, name, type Parsed } from "../setting-types.js";

export const METRICS = ["cpu", "memory", "disk"] as const;

const quantile = z.number().gt(0).lt(1);
const price = z.number().min(0).max(1e12).optional();

/** The sections of a pipeline's settings that concern machines. */
export const machineSections = {
  machines: z
    .strictObject({
      bucket_s: count(86_400).default(300),
      ids: z
        .array(z.union([z.string(), z.int()]).transform(String))
        .min(1)
        .optional(),
      sample: count(1e6).optional(),
      capacity: z
        .union([z.number().positive(), z.literal("size")], "expected a number over 0, or size")
        .optional(),
      inventory: name.optional(),
      group_by: z
        .array(name.refine((label) => label !== "all", "all stands for the whole fleet"))
        .max(8)
        .default([]),
      price: z.strictObject({ core: price, gib: price }).prefault({}),
      metrics: z
        .array(z.enum(METRICS))
        .min(1)
        .default([...METRICS]),
      horizons_s: z.array(count(1e8)).min(1).max(32).default([300, 3600, 21_600, 86_400]),
      models: z.array(z.enum(RIVALS)).default([]),
      cutoff_every: count(1e6).default(1),
      forecast: z.boolean().default(true),
      batch: count(2000).default(1000),
      retrain_days: z.number().min(0).max(3650).default(7),
      retrain_error: z.number().min(1).default(4),
      quantile: quantile.default(0.95),
      memory_quantile: quantile.default(0.99),
      backtest_days: count(91).default(7),
      hot: z.number().positive().default(0.8),
      idle: z.number().min(0).default(0.05),
    })
    .prefault({}),
  tsa: z
    .strictObject({
      input: z.enum(["fleet", "window"]).default(TSA.input),
      window: count(1024).default(TSA.window),
      k: count(4096).default(TSA.k),
      widening: z.number().gt(1).max(16).default(TSA.widening),
      top_sparse: z.boolean().default(TSA.top_sparse),
      rho: z.number().gt(0).lt(1).default(TSA.rho),
      beta: z.number().min(0).default(TSA.beta),
      weight_decay: z.number().min(0).default(TSA.weight_decay),
      epochs: count(100_000).default(TSA.epochs),
      sweep: z.array(count(4096)).default([]),
    })
    .prefault({}),
  lpaw: z
    .strictObject({
      steps: count(1024).default(LPAW.steps),
      stride: count(1e6).default(LPAW.stride),
      units: count(1024).default(LPAW.units),
      batch_size: count(65_536).default(LPAW.batch_size),
      epochs: count(100_000).default(LPAW.epochs),
      learning_rate: z.number().positive().max(10).default(LPAW.learning_rate),
      decay: z.number().positive().max(1).default(LPAW.decay),
      decay_after: count(100_000).default(LPAW.decay_after),
      decay_every: count(100_000).default(LPAW.decay_every),
      required: z.boolean().default(false),
      paper: z.boolean().default(false),
      patience: count(100_000).default(LPAW.patience),
    })
    .prefault({}),
};

export type MachineSettings = Parsed<typeof machineSections>;
