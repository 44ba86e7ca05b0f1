import type { ForecastSettings } from "../forecast/settings.js";
import type { Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";
import type { JobInput } from "./label-stages.js";
import type { DemandSettings } from "./settings.js";

const sql = queriesIn("demand");

/** From labelled requests to tables by bucket and class. */
export function requestStages(
  { corrections }: JobInput,
  { requests, forecast }: DemandSettings & ForecastSettings,
): Stage[] {
  const hasFiveMinutes = requests.five_minute || forecast.grain === "5min";
  const tables = [...(hasFiveMinutes ? ["5min"] : []), "hourly", "daily"].map((grain) =>
    sqlStage({
      queries: [sql.table("requests/requests", `requests_${grain}`)],
      // The audit reads the last two.
      needs: [...new Set(["request_ledger", "buckets", corrections, "source_files"])],
      variables: { grain },
      key: ["bucket_start", "class"],
      checks: [sql.audit("checks/classes_add_up")],
    }),
  );
  return [
    sqlStage({
      queries: [sql.table("requests/request_ledger")],
      needs: ["job_requests"],
      isInternal: true,
      checks: [sql.notice("checks/unsized")],
    }),
    sqlStage({
      queries: [sql.view("requests/span"), sql.table("buckets")],
      needs: ["coverage", "request_ledger"],
      isInternal: true,
    }),
    ...tables,
    sqlStage({
      queries: [sql.table("requests/request_profile")],
      needs: ["requests_hourly"],
      key: ["day_of_week", "hour_of_day", "class"],
    }),
  ];
}
