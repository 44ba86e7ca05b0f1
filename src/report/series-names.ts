import { spanName } from "../figures.js";
import { dayText } from "./cells.js";
import type { Context } from "./context.js";
import type { Dataset } from "./datasets.js";
import { RESOURCE_NAMES } from "./load-words.js";

/** A row of sql/report/series/items.sql, with its texts. */
export interface Series {
  series: string;
  label: string;
  /** Such as "hour". */
  step: string;
  resource: string | null;
  measure: string | null;
  group_by: string | null;
  step_s: number;
  has_ended: boolean;
  today: number;
  until_ds: number | null;
  level_today: number | null;
  level_tomorrow: number | null;
  level_week: number | null;
  level_ahead: number | null;
  error_share: number | null;
  vs_naive: number | null;
  loses: boolean;
  short_share: number | null;
  all_series: number;
}

const STEPS: Record<number, string> = {
  60: "minute",
  300: "5 minutes",
  3600: "hour",
  86400: "day",
  604800: "week",
};
const MONTH_S = 2_629_746;

function stepName(seconds: number): string {
  const months = Math.round(seconds / MONTH_S);
  if (Math.abs(seconds / MONTH_S - months) > 0.07 || months === 0) return STEPS[seconds] ?? spanName(seconds);
  return { 1: "month", 3: "quarter", 12: "year" }[months] ?? `${months} months`;
}

export async function readSeries(
  { data, units, time_zone, chosen }: Context,
  only = chosen.series,
): Promise<Dataset> {
  return data.items(
    await data.query("series/items", { variables: { chosen: { series: only } } }),
    ({ series, resource, measure, group_by, group_name, step_s, has_ended, last_ds, until_ds }) => {
      const step = stepName(Number(step_s));
      const group = group_by === "all" ? "" : ` of ${group_by} ${group_name}`;
      const ended = has_ended && `ended on ${dayText(Number(last_ds), time_zone)}`;
      return {
        label:
          resource === null ? series! : `${RESOURCE_NAMES[String(resource)]} ${measure}${group}, by ${step}`,
        step,
        unit: resource === null ? "the input's units" : (units[String(resource)] ?? resource!),
        status: ended || (until_ds === null ? "not forecast" : null),
        note: ended
          ? `This series ${ended}, while the others go on, so there is no advice for it.`
          : until_ds === null
            ? "It has no forecast. The table skipped says why."
            : "",
      };
    },
  );
}

export const seriesIn = ({ rows }: Dataset): Series[] => rows as unknown as Series[];
