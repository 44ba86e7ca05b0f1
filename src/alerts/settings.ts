import { z } from "zod";
import { count, name, type Parsed } from "../setting-types.js";

/** In the order in which their alerts are listed. */
export const RULES = [
  "full",
  "filling",
  "long_waits",
  "stale_input",
  "input_hole",
  "shrunk_input",
  "few_requests",
  "outside_forecast",
  "worse_than_backtest",
  "worse_than_naive",
  "machine_silent",
  "machine_hot",
] as const;
export type Rule = (typeof RULES)[number];

export const CHANNELS = ["stdout", "webhook"] as const;
export type Channel = (typeof CHANNELS)[number];

const share = z.number().min(0).max(1);
const factor = z.number().min(1).max(1e6);

export const alertSections = {
  alerts: z
    .strictObject({
      name: name.max(100).optional(),
      send: z.array(z.enum(CHANNELS), { error: "expected a list, as in [stdout, webhook]" }).default([]),
      skip: z.array(z.enum(RULES)).default([]),
      filling_days: count(10_000).default(30),
      wait_factor: factor.default(2.25),
      wait_s: z.number().min(0).max(1e9).default(1800),
      hole_h: z.number().min(0).max(1e6).default(2),
      shrunk_share: share.default(0.8),
      requests_share: share.default(0.25),
      outside_share: z.number().min(0).max(1e6).default(0.3),
      backtest_factor: factor.default(2),
      naive_factor: factor.default(1.25),
    })
    .prefault({}),
  metrics: z.strictObject({ path: name.optional() }).prefault({}),
  pseudonyms: z.boolean().default(false),
};

export type AlertSettings = Parsed<typeof alertSections>;

/** A user's table that is a rule gives the rule its name. */
export function rulesOf({
  alerts,
  tables,
}: AlertSettings & { tables: Record<string, { alert: boolean }> }): string[] {
  const own = Object.keys(tables).filter((table) => tables[table]!.alert);
  return [...RULES.filter((rule) => !alerts.skip.includes(rule)), ...own];
}
