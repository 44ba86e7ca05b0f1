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
  unique_id: string;
  resource: string | null;
  is_tomorrow: boolean;
  period: string;
  yhat: number;
  straggler_share: number | null;
  quantile: number | null;
  level: number | null;
  short_share: number | null;
  slack: number | null;
  rule_short_share: number | null;
  rule_slack: number | null;
}

export interface Standing {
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
  examples: string[];
}

export interface Summary {
  stragglers: Stragglers[];
  outlook: Outlook[];
  standings: Standing[];
  track_record: TrackRecord[];
  comparison: Comparison[];
  fleet: FleetScore[];
  sweep: Sweep[];
  watchlist: Watched[];
  engines: { engine: string }[];
}

/** The tables that each query reads. */
const NEEDS: Record<keyof Summary, string[]> = {
  stragglers: ["jobs"],
  outlook: ["capacity", "forecasts", "series_index"],
  standings: ["leaderboard", "series_index"],
  track_record: ["history_scores", "series_index"],
  comparison: ["comparison", "series_index"],
  fleet: ["machine_leaderboard"],
  sweep: ["tsa_reconstruction", "tsa_costs"],
  watchlist: ["machine_watchlist"],
  engines: ["models"],
};

export async function readSummary(read: Read): Promise<Summary> {
  const parts: [string, unknown[]][] = [];
  for (const [name, tables] of Object.entries(NEEDS))
    parts.push([name, await read(`summary/${name}`, ...tables)]);
  return Object.fromEntries(parts) as Record<keyof Summary, never[]>;
}
