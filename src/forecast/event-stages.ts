import type { Stage } from "../runner/stage.js";
import { sqlStage, withUnits } from "../stages/sql-stage.js";
import type { Query } from "../tables/query.js";
import { sql } from "./model-units.js";
import type { ForecastSettings } from "./settings.js";

export const hasEvents = ({ forecast }: ForecastSettings): boolean =>
  Boolean(forecast.events ?? forecast.holidays);

/** What a query takes to place the rows of `events`, of which a pipeline may have none. */
export function eventInputs(settings: ForecastSettings): { queries: Query[]; needs: string[] } {
  const macros = sql.macros("events/macros");
  return hasEvents(settings)
    ? { queries: [macros], needs: ["events"] }
    : { queries: [sql.temporary("events/no_events", "events"), macros], needs: [] };
}

/** The user's events, and the holidays from the series' first year to that of the furthest forecast. */
export function eventStage({ forecast: { events, holidays = "", days_ahead } }: ForecastSettings): Stage {
  const stage = sqlStage({
    queries: [
      sql.read("events/read_years"),
      ...(events ? [] : [sql.view("events/no_events", "listed_events")]),
      sql.table("events/events"),
    ],
    needs: ["series_index", ...(events ? ["listed_events"] : [])],
    variables: { holidays, days_ahead },
  });
  return withUnits(stage, (unit) => ({ ...unit, task: "forecast/holidays.js" }));
}
