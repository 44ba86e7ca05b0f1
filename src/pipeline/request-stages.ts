import type { Stage } from "../runner/stage.js";
import { isRunLog } from "./formats.js";
import type { Settings } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

/** From labelled requests to tables by bucket and class, and the series that the models learn from. */
export function requestStages({ source, time_zone, requests, forecast }: Settings): Stage[] {
  const { grain, daily, from = null, days = null } = forecast;
  const hasFiveMinutes = requests.five_minute || grain === "5min";
  const tables = [...(hasFiveMinutes ? ["5min"] : []), "hourly", "daily"].map((size) =>
    sqlStage({
      name: `requests_${size}`,
      sql: ["requests/requests.sql"],
      // The audit reads the last two, which write `corrections` for runs and for events.
      needs: ["request_ledger", "buckets", ...(isRunLog(source.format) ? ["tasks"] : []), "source_files"],
      settings: { grain: size },
      checks: {
        key: ["bucket_start", "class"],
        audits: ["classes_add_up"],
        settings: { requests: { first_only: requests.first_only } },
      },
    }),
  );
  return [
    sqlStage({ sql: ["requests/request_ledger.sql"], needs: ["job_requests"], isInternal: true }),
    sqlStage({
      sql: ["requests/buckets.sql"],
      needs: ["coverage", "request_ledger"],
      settings: { time_zone },
      isInternal: true,
    }),
    ...tables,
    sqlStage({
      sql: ["requests/request_profile.sql"],
      needs: ["requests_hourly"],
      settings: { time_zone },
      checks: { key: ["day_of_week", "hour_of_day", "class"] },
    }),
    sqlStage({
      sql: ["series_buckets", "grains", "unusable_series", "series"].map(
        (name) => `requests/series/${name}.sql`,
      ),
      // The request table is named so that its audit vouches for the ledger before any model reads it.
      needs: ["request_ledger", "buckets", `requests_${grain}`],
      settings: {
        time_zone,
        forecast: { grain, daily, from, days, resources: [...new Set(forecast.resources)] },
      },
      checks: {
        key: ["unique_id", "ds", "as_of"],
        audits: ["parts_add_up"],
        notices: "unrequested",
        settings: { forecast: { resources: forecast.resources } },
      },
    }),
  ];
}
