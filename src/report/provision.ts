// The report's answer for series: what to provision, and how far to trust it.

import { percent, rounded, spanName, whole } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { Context } from "./context.js";
import { type Content, figure, html, table } from "./html.js";
import type { NamedSeries } from "./series-names.js";

interface Provision {
  unique_id: string;
  period: "tomorrow" | "week" | "horizon";
  first_day: string;
  last_day: string;
  steps: number;
  days: number;
  peak_at: string;
  level: number | null;
  mean: number | null;
}

interface Trust {
  unique_id: string;
  wape: number | null;
  mae: number;
  naive_mae: number | null;
  short_share: number | null;
  slack: number | null;
  rule_short_share: number | null;
  rule_slack: number | null;
  buckets: number;
}

export async function provisionCards({ read, quantile }: Context, shown: NamedSeries[]): Promise<Content> {
  const peaks = await read<Provision>("provision", "shown", "capacity");
  if (peaks.length === 0) return false;
  const cards = groupsOf(shown, "subject").map(([subject, group]) => {
    const rows = group.flatMap((series) =>
      peaks.filter(({ unique_id }) => unique_id === series.unique_id).map((peak) => ({ ...peak, series })),
    );
    const periods = groupsOf(rows, "period").map(
      ([, same]) =>
        html`<div><h4>${periodName(same[0]!, same[0]!.series)}</h4>${same.map((peak, index) => peakLine(peak, peak.series, index === 0))}</div>`,
    );
    return html`<div class="card"><h3>${subject}</h3><div class="periods">${periods}</div></div>`;
  });
  const hidden = shown[0]!.all_series - shown.length;
  return html`<div class="cards">${cards}</div><p class="aside">Each level is meant to cover ${whole(100 * quantile)}% of buckets.
${hidden > 0 && `These are the ${shown.length} largest series. The table capacity has the other ${whole(hidden)}.`}</p>`;
}

function periodName(
  { period, first_day, last_day, steps, days }: Provision,
  { step_s, bucket }: NamedSeries,
): string {
  if (period === "tomorrow") return `Tomorrow, ${first_day}`;
  if (period === "week") return `Next ${days} days, to ${last_day}`;
  return `Next ${step_s > 604_800 ? `${steps} × ${bucket}` : spanName(steps * step_s)}`;
}

function peakLine(
  { period, peak_at, level, mean }: Provision,
  { step_s, bucket }: NamedSeries,
  isMain: boolean,
): Content {
  const when =
    period === "tomorrow" && step_s === 86_400
      ? "over the whole day"
      : `in the busiest ${bucket} (${peak_at})`;
  const lead = level === null ? "No level yet" : rounded(level);
  return html`<p><strong class="${isMain && "big"}">${lead}</strong> ${when}. Expected: ${rounded(mean)}.</p>`;
}

export async function trustTable({ read, quantile }: Context, shown: NamedSeries[]): Promise<Content> {
  const found = await read<Trust>("trust", "shown", "leaderboard", "scores", "capacity_scores");
  const rows = found.map((row) => ({
    ...row,
    series: shown.find(({ unique_id }) => unique_id === row.unique_id)!,
  }));
  type Row = (typeof rows)[number];
  const short = ({ short_share }: Row): Content =>
    html`<span class="${(short_share ?? 0) > 2 * (1 - quantile) && "bad"}">${percent(short_share)}</span>`;
  return figure(
    "How far to trust it",
    `From a backtest over all steps ahead, against the better of the two naive forecasts. Each bucket's own level should fall short in ${whole(100 * (1 - quantile))}% of buckets. Idle is what was provisioned above demand, as a share of demand. The rule is an autoscaler's: the trailing p90 plus a margin.`,
    table<Row>(
      [
        ["Series", ({ series }) => series.title, "name"],
        ["Level fell short", short, "number"],
        ["Error vs naive", againstNaive],
        ["Error (WAPE)", ({ wape }) => percent(wape === null ? null : wape / 100), "number"],
        ["Idle", (row) => percent(row.slack), "number"],
        ["Rule fell short", (row) => percent(row.rule_short_share), "number"],
        ["Rule idle", (row) => percent(row.rule_slack), "number"],
        ["Buckets tested", (row) => whole(row.buckets), "number"],
      ],
      rows,
    ),
  );
}

function againstNaive({ mae, naive_mae }: Trust): Content {
  if (naive_mae !== 0) return against(naive_mae && mae / naive_mae);
  return mae === 0 ? "both are exact" : html`<span class="bad">naive is exact: it loses</span>`;
}

/** In words, a model's error over a naive forecast's. */
export function against(ratio: number | null): Content {
  if (ratio === null) return "-";
  const points = Math.round(100 * (ratio - 1));
  if (points === 0) return "the same";
  return points < 0
    ? html`<span class="good">${-points}% lower</span>`
    : html`<span class="bad">${whole(points)}% higher: it loses</span>`;
}
