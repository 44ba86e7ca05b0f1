import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { packagePath } from "../package-root.js";
import { withBehindBanner } from "../report/behind-banner.js";
import type { ReportFacts } from "../report/context.js";
import type { Stage } from "../runner/stage.js";
import { requestUnits } from "./formats.js";
import type { Pipeline } from "./load-pipeline.js";

/** Writes `report.html` from whatever tables the other stages have built. */
export function reportStage({ source, settings }: Pipeline, others: Stage[]): Stage {
  const { time_zone, capacity, machines, comparison, freshness } = settings;
  const units = requestUnits(settings.source);
  const facts = {
    source: basename(source),
    synthetic: settings.source.synthetic,
    time_zone,
    units,
    quantile: capacity.quantile,
    machine_quantile: machines.quantile,
    reported_mape: comparison?.reported_mape ?? {},
  } satisfies ReportFacts;
  const paths = ["report", "summary"].flatMap((folder) =>
    readdirSync(packagePath("sql", folder)).map((name) => `${folder}/${name}`),
  );
  const unit = {
    key: "report",
    task: "pipeline/tasks/report.js",
    queries: Object.fromEntries(paths.map((path) => [`read ${path}`, path])),
    // With another limit on freshness, a warning that the report shows may no longer hold.
    settings: { ...facts, resources: Object.keys(units), freshness },
  };
  return {
    name: "report",
    needs: others.map(({ name }) => name),
    isTable: false,
    isReview: true,
    plan: () => [unit],
    markBehind: withBehindBanner,
  };
}
