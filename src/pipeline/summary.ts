import { existsSync } from "node:fs";
import { join } from "node:path";
import { readCurrentBuild } from "../runner/manifest.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import type { Pipeline } from "./load-pipeline.js";

// Each interface is a row of the query of that name in sql/report/summary/.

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
  fleet: FleetScore[];
  sweep: Sweep[];
  watchlist?: Watched[];
  tables: string[];
  /** Those of them, and the report, that a selection left behind their inputs. */
  behind: string[];
  stragglers?: Stragglers;
  outlook: Outlook[];
  standings: Standing[];
  trackRecord?: TrackRecord;
  comparison: Comparison[];
  engines: string[];
  hasReport: boolean;
}

/** The headline figures of the stages that a run covered, read from the published tables. */
export async function readSummary(
  { out, settings }: Pipeline,
  stages: Set<string>,
): Promise<Summary | undefined> {
  const views = existsSync(join(out, "tables")) ? publishedTables(out) : {};
  if (!stages.has("report") && !Object.keys(views).some((name) => stages.has(name))) return undefined;
  return withDatabase({ views, variables: { time_zone: settings.time_zone } }, async (db) => {
    const rowsOf = async <Row>(query: string, table: string, ...others: string[]): Promise<Row[]> =>
      stages.has(table) && others.every((name) => name in views)
        ? readRows<Row>(db, readSql(db, `report/summary/${query}.sql`))
        : [];
    return {
      tables: Object.keys(views),
      behind: Object.keys(readCurrentBuild(out)?.behind ?? {}),
      hasReport: stages.has("report"),
      stragglers: (await rowsOf<Stragglers>("stragglers", "jobs"))[0],
      outlook: await rowsOf<Outlook>("outlook", "capacity", "forecasts", "series_index"),
      standings: await rowsOf<Standing>("standings", "leaderboard", "series_index"),
      trackRecord: (await rowsOf<TrackRecord>("track_record", "history_scores", "series_index"))[0],
      comparison: await rowsOf<Comparison>("comparison", "comparison", "series_index"),
      fleet: await rowsOf<FleetScore>("fleet", "machine_leaderboard"),
      sweep: await rowsOf<Sweep>("sweep", "tsa_reconstruction", "tsa_costs"),
      watchlist: stages.has("machine_watchlist")
        ? await rowsOf<Watched>("watchlist", "machine_watchlist")
        : undefined,
      engines: (await rowsOf<{ engine: string }>("engines", "models")).map((row) => row.engine),
    };
  });
}
