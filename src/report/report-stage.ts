import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { DemandSettings } from "../demand/settings.js";
import type { ForecastSettings } from "../forecast/settings.js";
import type { MachineSettings } from "../machines/settings.js";
import { packagePath } from "../package-root.js";
import type { Stage } from "../runner/stage.js";
import type { Json } from "../runner/unit.js";
import { remembering } from "../stages/remembering-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import { withBehindBanner } from "./behind-banner.js";
import type { ReportFacts } from "./context.js";

interface Reported {
  source: string;
  settings: ForecastSettings &
    MachineSettings &
    DemandSettings & { source: { synthetic: boolean }; freshness: Json };
  /** Of the resources that the source's tasks request. */
  units: Record<string, string>;
}

const sql = queriesIn("report");
export const HEADLINES = "headlines";

export function factsOf({ source, settings, units }: Reported): ReportFacts {
  const { time_zone, capacity, machines, comparison, labels } = settings;
  const { hot, idle, bucket_s, metrics } = machines;
  return {
    source: basename(source),
    synthetic: settings.source.synthetic,
    time_zone,
    units,
    quantile: capacity.quantile,
    full: capacity.full,
    hot,
    idle,
    bucket_s,
    metrics,
    labels,
    reported_mape: JSON.stringify(comparison?.reported_mape ?? {}),
    chosen: { machine: [], series: [], job: [] },
  };
}

/** Keeps the figures that the next report is compared with, and writes `report.html` from whatever tables are built. */
export function reportStages(reported: Reported, others: Stage[]): Stage[] {
  const names = others.map(({ name }) => name);
  const headlines = sqlStage({
    queries: [sql.macros("changes/absent"), sql.table(`changes/${HEADLINES}`)],
    needs: names.filter((name) => ["outlook", "machine_watchlist", "alerts"].includes(name)),
  });
  const files = readdirSync(packagePath("sql", "report"), { recursive: true, encoding: "utf8" }).sort();
  const queries = [
    ...files.filter((name) => name.endsWith(".sql")).map((name) => sql.read(name.slice(0, -4))),
    queriesIn("alerts").read("pseudonyms/read"),
  ];
  // With another limit on freshness, a warning that the report shows may no longer hold.
  const settings = { ...factsOf(reported), freshness: reported.settings.freshness };
  return [
    { ...remembering(headlines), isReview: true },
    {
      name: "report",
      needs: [...names, HEADLINES],
      queries,
      isTable: false,
      isReview: true,
      plan: () => [{ key: "report", task: "report/write-report.js", queries, settings }],
      markBehind: withBehindBanner,
    },
  ];
}
