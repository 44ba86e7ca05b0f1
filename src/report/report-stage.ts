import { readdirSync } from "node:fs";
import { basename } from "node:path";
import type { ForecastSettings } from "../forecast/settings.js";
import type { MachineSettings } from "../machines/settings.js";
import { packagePath } from "../package-root.js";
import type { Stage } from "../runner/stage.js";
import type { Json } from "../runner/unit.js";
import { queriesIn } from "../tables/query.js";
import { withBehindBanner } from "./behind-banner.js";
import type { ReportFacts } from "./context.js";

interface Reported {
  source: string;
  settings: ForecastSettings & MachineSettings & { source: { synthetic: boolean }; freshness: Json };
  /** Of the resources that the source's tasks request. */
  units: Record<string, string>;
}

/** Writes `report.html` from whatever tables the other stages have built. */
export function reportStage({ source, settings, units }: Reported, others: Stage[]): Stage {
  const { time_zone, capacity, machines, comparison, freshness } = settings;
  const facts = {
    source: basename(source),
    synthetic: settings.source.synthetic,
    time_zone,
    units,
    quantile: capacity.quantile,
    full: capacity.full,
    machine_quantile: machines.quantile,
    reported_mape: comparison?.reported_mape ?? {},
  } satisfies ReportFacts;
  const names = readdirSync(packagePath("sql", "report"), { recursive: true, encoding: "utf8" }).sort();
  const unit = {
    key: "report",
    task: "report/write-report.js",
    queries: [
      ...names
        .filter((name) => name.endsWith(".sql"))
        .map((name) => queriesIn("report").read(name.slice(0, -4))),
      queriesIn("alerts").read("pseudonyms/read"),
    ],
    // With another limit on freshness, a warning that the report shows may no longer hold.
    settings: { ...facts, resources: Object.keys(units), freshness },
  };
  return {
    name: "report",
    needs: others.map(({ name }) => name),
    queries: unit.queries,
    isTable: false,
    isReview: true,
    plan: () => [unit],
    markBehind: withBehindBanner,
  };
}
