// The headline figures, which the console and the report share.

import type { Read } from "./context.js";

// Each interface is a row of a query in sql/report/summary/.

export interface Stragglers {
  tasks: number;
  labelled: number;
  stragglers: number;
  long_tails: number;
  resource_hungry: number | null;
  cpu_share: number;
}

export interface Outlook {
  resource: string;
  group_by: string;
  group_name: string | null;
  input_end: string;
  status: "enough" | "filling" | "full" | null;
  full_on: string | null;
  full_on_early: string | null;
  full_on_late: string | null;
  forecast_until: string | null;
  is_day_backed: boolean | null;
  is_week_backed: boolean | null;
  installed: number | null;
  utilisation: number | null;
  is_overcommitted: boolean | null;
  hours: number;
  recent_from: string | null;
  queued_longest_s: number | null;
  held_now: number | null;
  held_mean: number | null;
  held_highest: number | null;
  queued_now: number | null;
  queued_mean: number | null;
  used_mean: number | null;
  wait_mean_s: number | null;
  wait_p95_s: number | null;
  level_from: string | null;
  level_day: number | null;
  level_week: number | null;
  short_share: number | null;
  tested_days: number;
}

export interface Waste {
  held_h: number;
  failed: number | null;
  timed_out: number | null;
  evicted: number | null;
  cpu_efficiency: number | null;
  memory_efficiency: number | null;
  limit_share: number | null;
  straggler_h: number | null;
  top_owner: string | null;
  top_share: number | null;
}

export interface Provision {
  unique_id: string;
  is_tomorrow: boolean;
  period: string;
  mean: number | null;
  quantile: number | null;
  level: number | null;
  short_share: number | null;
  slack: number | null;
  rule_short_share: number | null;
  rule_slack: number | null;
  is_backed: boolean;
}

export interface LongTerm {
  unique_id: string;
  week: string;
  mean: number;
  q10: number;
  q90: number;
  is_backtested: boolean;
}

export interface Standing {
  measure: string | null;
  model: string;
  series: number;
  vs_naive: number | null;
  vs_seasonal_naive: number | null;
  coverage_q90: number | null;
}

export interface TrackRecord {
  runs: number;
  vs_seasonal_naive: number | null;
  short_share: number | null;
}

export interface Comparison {
  unique_id: string;
  grain: string;
  ahead: string;
  model: string;
  labels: string | null;
  repeats: number;
  n: number;
  mape_mean: number | null;
  mape_sd: number | null;
  wape_mean: number | null;
  lead: number | null;
}

export interface FleetScore {
  metric: string;
  horizon_s: number;
  model: string;
  mse: number;
  vs_naive: number | null;
  vs_baseline: number | null;
  is_hindsight: boolean;
  mse_p50: number;
  mse_p90: number;
  upper_coverage: number | null;
  epoch_s: number | null;
}

export interface Sweep {
  metric: string;
  k: number;
  cost: number;
  mse: number;
}

export interface Watched {
  status: string;
  metric: string;
  machines: number;
  /** With that status in any metric. */
  all_metrics: number;
  day: string;
  examples: string[];
  precision: number | null;
  recall: number | null;
}

export interface Total {
  resource: string;
  unit: string;
  used_peak: number;
  sum_of_peaks: number;
}

export interface Sizing {
  metric: string;
  unit: string;
  machines: number;
  advised: number;
  doubt: string | null;
  size: number | null;
  shrinking: number;
  freed: number | null;
  growing: number;
  added: number | null;
  money_freed: number | null;
  short_share: number | null;
}

export interface PeakScore {
  metric: string;
  quantile: number;
  days: number;
  short_share: number;
  rule_short_share: number;
  vs_rule: number | null;
}

export interface StandingAlert {
  rule: string;
  subject: string;
  message: string;
  since: string;
  /** Of its rule, and not shown. */
  more: number;
}

export interface Warned {
  tasks: number;
  certain: number;
  jobs: number;
  job: string | null;
}

export interface Summary {
  alerts: StandingAlert[];
  warned: Warned[];
  warning_scores: { method: string; precision: number | null; recall: number | null }[];
  slow_machines: { machine: string; long_tails: number; expected: number; machines: number }[];
  stragglers: Stragglers[];
  outlook: Outlook[];
  waste: Waste[];
  provision: Provision[];
  long_term: LongTerm[];
  standings: Standing[];
  track_record: TrackRecord[];
  comparison: Comparison[];
  fleet: FleetScore[];
  sweep: Sweep[];
  watchlist: Watched[];
  totals: Total[];
  sizing: Sizing[];
  peak_scores: PeakScore[];
  engines: { engine: string }[];
}

/** The tables that each query reads. */
const NEEDS: Record<keyof Summary, string[]> = {
  alerts: ["alerts"],
  warned: ["straggler_warnings"],
  slow_machines: ["straggler_machines"],
  warning_scores: ["straggler_scores"],
  stragglers: ["jobs"],
  outlook: ["outlook"],
  waste: ["waste_by_owner"],
  provision: ["capacity", "forecasts", "series_index"],
  long_term: ["long_term", "series_index"],
  standings: ["leaderboard", "series_index"],
  track_record: ["history_scores", "series_index"],
  comparison: ["comparison", "series_index"],
  fleet: ["machine_leaderboard"],
  sweep: ["tsa_reconstruction", "tsa_costs"],
  watchlist: ["machine_watchlist", "machine_watchlist_scores"],
  totals: ["outlook", "fleet_daily"],
  sizing: ["machine_sizing"],
  peak_scores: ["machine_peak_scores"],
  engines: ["models"],
};

export async function readSummary(read: Read): Promise<Summary> {
  const parts: [string, unknown[]][] = [];
  for (const [name, tables] of Object.entries(NEEDS))
    parts.push([name, await read(`summary/${name}`, ...tables)]);
  return Object.fromEntries(parts) as Record<keyof Summary, never[]>;
}
