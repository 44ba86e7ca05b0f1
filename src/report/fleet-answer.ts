// The report's answer for machines: what the fleet will use, which machines to look at, and how far to trust it.

import { percent, rounded, spanName, whole } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { Context } from "./context.js";
import { peakScoreSentence, recordOf, sizingAdvice, sizingSentences } from "./fleet-words.js";
import { type Column, type Content, figure, html, pair, table } from "./html.js";
import { against } from "./provision.js";
import type { FleetScore, Summary } from "./summary.js";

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
  status: string;
  machine: string;
  metric: string;
  peak_at: string | null;
  last_seen_at: string;
  peak: number | null;
  peak_upper: number | null;
  machines: number;
}

/** A row of sql/report/resized.sql. */
export interface Resized {
  machine: string;
  metric: string;
  unit: string;
  size: number;
  needed: number;
  short_share: number | null;
}

export const METRIC_NAMES: Record<string, string> = { cpu: "CPU", memory: "Memory", disk: "Disk" };
const STATUSES = {
  hot: "Will run hot",
  may_run_hot: "May run hot",
  idle: "Will sit idle",
  silent: "Silent",
  stuck: "Stuck at one value",
  too_little_history: "Too little history",
};

export function fleetCards(watched: Watched[], { sizing, watchlist, peak_scores }: Summary): Content {
  if (sizing.length === 0) return false;
  const counts = Object.entries(STATUSES).flatMap(([status, words], place) => {
    const machines = watched.find((row) => row.status === status)?.machines ?? 0;
    return place < 3 || machines > 0
      ? html`<div><h4>${words}</h4><p><strong class="big">${whole(machines)}</strong></p></div>`
      : [];
  });
  const sizes = sizing.map(
    (row) => html`<p><strong>${METRIC_NAMES[row.metric]}.</strong> ${sizingSentences(row).join(" ")}</p>`,
  );
  return html`<div class="cards">
<div class="card"><h3>Machines <small>${watchlist[0]?.day}</small></h3><div class="periods">${counts}</div></div>
<div class="card"><h3>Sizes <small>for the next 7 days</small></h3>${sizes}</div></div>
<p class="aside">${[...peak_scores.map(peakScoreSentence), ...sizingAdvice(sizing)].join(" ")}</p>`;
}

export function fleetTrust(scores: FleetScore[], { machine_quantile }: Context): Content {
  const of = (rows: FleetScore[], model: string): FleetScore | undefined =>
    rows.find((row) => row.model === model);
  const rows = groupsOf(scores, "metric").flatMap(([, same]) =>
    groupsOf(same, "horizon_s").map(([, group]) => group),
  );
  return figure(
    "How far to trust each machine's forecast",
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

export function watchTables(watched: Watched[], resized: Resized[], { watchlist }: Summary): Content {
  return pair(
    Object.entries(STATUSES).map(([status, title]) => {
      const rows = watched.filter((row) => row.status === status);
      const machines = rows[0]?.machines ?? 0;
      const record = watchlist.find((row) => row.status === status && row.metric === "cpu");
      const isForecast = rows.some((row) => row.peak_at !== null);
      const peaks: Column<Watched>[] = [
        ["Expected", (row) => percent(row.peak), "number"],
        ["Level", (row) => percent(row.peak_upper), "number"],
        ["At", (row) => row.peak_at],
      ];
      return figure(
        title,
        [
          isForecast && "The day's peak, as a share of capacity.",
          record && recordOf(record).replace("backtest", "backtest of CPU"),
          machines > rows.length && `The table machine_watchlist has all ${whole(machines)}.`,
        ]
          .filter(Boolean)
          .join(" "),
        table<Watched>(
          [
            ["Machine", (row) => row.machine, "name"],
            ["Metric", (row) => METRIC_NAMES[row.metric]],
            ...(isForecast ? peaks : [["Last seen", (row) => row.last_seen_at] satisfies Column<Watched>]),
          ],
          rows,
        ),
      );
    }),
    groupsOf(resized, "metric").map(([metric, rows]) =>
      figure(
        `${METRIC_NAMES[metric]} to give back`,
        "Those that free the most. The table machine_sizing has every machine.",
        table<Resized>(
          [
            ["Machine", (row) => row.machine, "name"],
            ["Has", (row) => rounded(row.size), "number"],
            ["Needs", (row) => rounded(row.needed), "number"],
            ["In", (row) => row.unit],
            ["Days short in the backtest", (row) => percent(row.short_share), "number"],
          ],
          rows,
        ),
      ),
    ),
  );
}
