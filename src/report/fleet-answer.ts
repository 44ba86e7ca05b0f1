// The report's answer for machines: what the fleet will use, which machines to look at, and how far to trust it.

import { percent, rounded, spanName, whole } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { Context } from "./context.js";
import { type Content, figure, html, pair, table } from "./html.js";
import { against } from "./provision.js";
import type { FleetScore } from "./summary.js";

/** A row of sql/report/fleet_outlook.sql. History has only the first three. */
export interface FleetPoint {
  metric: string;
  time: number;
  actual: number | null;
  due: string;
  cutoff: string | null;
  horizon_s: number | null;
  forecast: number;
  upper: number;
  machines: number;
}

export interface Watched {
  status: "hot" | "may_run_hot" | "idle";
  machine: string;
  metric: string;
  peak_at: string;
  peak: number;
  peak_upper: number;
  machines: number;
}

export const METRIC_NAMES: Record<string, string> = { cpu: "CPU", memory: "Memory", disk: "Disk" };
const STATUSES = { hot: "Will run hot", may_run_hot: "May run hot", idle: "Will sit idle" };

export function fleetCards(
  outlook: FleetPoint[],
  watched: Watched[],
  { machine_quantile }: Context,
): Content {
  const ahead = outlook.filter(({ horizon_s }) => horizon_s !== null && horizon_s <= 86_400);
  if (ahead.length === 0) return false;
  const counts = Object.entries(STATUSES).map(
    ([status, words]) =>
      html`<div><h4>${words}</h4><p><strong class="big">${whole(watched.find((row) => row.status === status)?.machines ?? 0)}</strong></p></div>`,
  );
  const peaks = groupsOf(ahead, "metric").map(([metric, points]) => {
    const { forecast, upper, due } = points.reduce((most, point) =>
      point.upper > most.upper ? point : most,
    );
    return html`<div><h4>${METRIC_NAMES[metric]}</h4><p><strong class="big">${rounded(upper)}</strong> at its peak (${due}). Expected: ${rounded(forecast)}.</p></div>`;
  });
  const span = spanName(Math.max(...ahead.map(({ horizon_s }) => horizon_s!))).replace("1 d", "24 h");
  return html`<div class="cards">
<div class="card"><h3>${whole(ahead[0]!.machines)} machines <small>next ${span}</small></h3><div class="periods">${counts}</div></div>
<div class="card"><h3>Per machine <small>the input's units, next ${span}</small></h3><div class="periods">${peaks}</div></div></div>
<p class="aside">Each level is the mean of the machines' own, which are meant to cover ${whole(100 * machine_quantile)}% of buckets.</p>`;
}

export function fleetTrust(scores: FleetScore[], { machine_quantile }: Context): Content {
  const of = (rows: FleetScore[], model: string): FleetScore | undefined =>
    rows.find((row) => row.model === model);
  const rows = groupsOf(scores, "metric").flatMap(([, same]) =>
    groupsOf(same, "horizon_s").map(([, group]) => group),
  );
  return figure(
    "How far to trust it",
    `Mean squared error on the last quarter of the input, against repeating each machine's last value. The level should cover ${whole(100 * machine_quantile)}% of buckets.`,
    table<FleetScore[]>(
      [
        ["Forecast", ([row]) => `${METRIC_NAMES[row!.metric]}, ${spanName(row!.horizon_s)} ahead`],
        ["Level covered", (group) => percent(of(group, "auto")?.upper_coverage ?? null), "number"],
        ["auto's error", (group) => against(of(group, "auto")?.vs_naive ?? null)],
        ["Plain L-PAW's error", (group) => against(of(group, "lpaw")?.vs_naive ?? null)],
      ],
      rows,
    ),
  );
}

export function watchTables(watched: Watched[]): Content {
  return pair(
    Object.entries(STATUSES).map(([status, title]) => {
      const rows = watched.filter((row) => row.status === status);
      const machines = rows[0]?.machines ?? 0;
      return figure(
        title,
        `Peaks as shares of capacity.${machines > rows.length ? ` The table machine_watchlist has all ${whole(machines)}.` : ""}`,
        table<Watched>(
          [
            ["Machine", (row) => row.machine, "name"],
            ["Metric", (row) => METRIC_NAMES[row.metric]],
            ["Expected", (row) => percent(row.peak), "number"],
            ["Level", (row) => percent(row.peak_upper), "number"],
            ["At", (row) => row.peak_at],
          ],
          rows,
        ),
      );
    }),
  );
}
