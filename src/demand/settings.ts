import { z } from "zod";
import { GROUP_COLUMNS } from "../forecast/installed.js";
import { count, type Parsed } from "../setting-types.js";

export const demandSections = {
  load: z
    .strictObject({
      group_by: z.array(z.enum(GROUP_COLUMNS)).optional(),
      forecast: z.boolean().default(true),
      forecast_groups: z.int().min(0).max(1000).default(12),
    })
    .prefault({}),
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
  stragglers: z
    .strictObject({
      min_probability: z.number().min(0.01).max(1).default(0.5),
      backtest_h: z.int().min(0).max(2160).default(168),
      machine_days: count(10_000).default(28),
    })
    .prefault({}),
  requests: z
    .strictObject({
      first_only: z.boolean().default(false),
      five_minute: z.boolean().default(false),
    })
    .prefault({}),
};

export type DemandSettings = Parsed<typeof demandSections>;
