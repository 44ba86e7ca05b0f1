import { availableParallelism } from "node:os";
import { z } from "zod";

const count = (most: number): z.ZodInt => z.int().min(1).max(most);

function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone: name });
    return /^[A-Za-z]/.test(name);
  } catch {
    return false;
  }
}

/** Every setting of a pipeline, with its default. docs/settings.md describes them. */
export const settingsSchema = z.strictObject({
  source: z.strictObject({
    format: z.enum(["google-2011"]),
    path: z.string().min(1).optional(),
    synthetic: z.boolean().default(false),
  }),
  out: z.string().min(1).optional(),
  time_zone: z.string().refine(isTimeZone, "expected a zone name such as America/New_York").default("UTC"),
  workers: count(256).default(Math.min(availableParallelism(), 256)),
  labels: z
    .strictObject({
      multiplier: z.number().positive().max(1000).default(1.5),
      centre: z.enum(["mean", "median", "p90"]).default("mean"),
      min_peers: count(1e9).default(1),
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
      grain: z.enum(["hourly", "5min"]).default("hourly"),
      resources: z
        .array(z.enum(["cpu", "memory"]))
        .min(1)
        .default(["cpu", "memory"]),
      horizon: count(10_000).default(192),
      daily: z.enum(["sum", "direct"]).default("sum"),
      seed: z
        .int()
        .min(0)
        .max(2 ** 31 - 1)
        .default(1),
      engine: z.enum(["fused", "tfjs"]).default("fused"),
    })
    .prefault({}),
  igru_sd: z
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
});

export type Settings = z.infer<typeof settingsSchema>;
