import { roundedShare, whole } from "../../figures.js";
import { lengthText, pickLink, timeText } from "../cells.js";
import type { Context } from "../context.js";
import { type Content, html } from "../html.js";
import type { Row } from "../packed.js";
import type { Series } from "../series-names.js";
import type { Summary } from "../summary.js";

const MOST_ALERTS = 2;

const jump = (id: string, text: string): Content => html`<a href="#${id}">${text}</a>`;
const count = (amount: number, one: string, many: string): string =>
  `${whole(amount)} ${amount === 1 ? one : many}`;

/** The few things to look at first, each with a link to its part. `own` are a user's series. */
export function attentionLines(
  { alerts, warned, slow_machines, watchlist, waste, outlook }: Summary,
  own: Series[],
  gaps: Row[],
  { time_zone, hot, has }: Context,
): Content[] {
  // The cards and the lines below say the rest.
  const news = alerts.filter(
    ({ rule, subject }) =>
      !/^(machine_|stale_input|input_hole)/.test(rule) &&
      !(/^(full|filling)$/.test(rule) && !subject.includes("/")),
  );
  const machines = (status: string): number =>
    Math.max(0, ...watchlist.filter((row) => row.status === status).map((row) => row.all_metrics));
  const listed = [
    machines("hot") > 0 &&
      `${count(machines("hot"), "machine", "machines")} will reach ${roundedShare(hot)} of what they have`,
    machines("idle") > 0 && `${whole(machines("idle"))} will sit idle`,
    machines("silent") > 0 && `${count(machines("silent"), "has", "have")} gone silent`,
  ].filter((part) => part !== false);
  const ended = own.filter(({ has_ended }) => has_ended);
  const [gap] = gaps;
  const lost =
    waste.map(({ failed, timed_out, evicted }) => (failed ?? 0) + (timed_out ?? 0) + (evicted ?? 0))[0] ?? 0;
  const efficiency = waste[0]?.cpu_efficiency ?? 1;
  const lines = [
    ...news.slice(0, MOST_ALERTS).map(({ message }) => message),
    news.length > MOST_ALERTS && html`There are ${jump("alerts", "more alerts")}.`,
    listed.length > 0 &&
      html`Of the ${jump("machines", "machines")}, ${new Intl.ListFormat("en-GB").format(listed).replace(/ machines? /, " ")}.`,
    warned[0] &&
      html`${jump("stragglers", count(warned[0].tasks, "running task", "running tasks"))} will likely take far longer than the rest of the job.`,
    slow_machines[0] &&
      html`Tasks are unusually often slow on ${jump("stragglers", count(slow_machines[0].machines, "machine", "machines"))}.`,
    lost >= 0.05 &&
      html`${roundedShare(lost)} of the CPU time held ${jump("waste", "was lost")} to jobs that failed, timed out or were evicted.`,
    efficiency < 0.5 &&
      html`Jobs ${jump("waste", `used only ${roundedShare(efficiency)}`)} of the CPU that they held.`,
    ended[0] &&
      html`${pickLink("series", ended[0].series)} has ended${ended.length > 1 && `, like ${whole(ended.length - 1)} more`}.`,
    gap &&
      html`${gap.others ? "The input" : pickLink("series", String(gap.series))} has ${jump("input", "a gap")} of ${lengthText(Number(gap.length_s))} from ${timeText(Number(gap.from_at), time_zone)}${gaps.length > 1 && `, the latest of ${whole(gaps.length)}`}.`,
  ].filter(Boolean);
  // Without these, nothing was looked for.
  if (lines.length > 0 || !has("alerts") || !(outlook.length + own.length > 0 || has("machine_watchlist")))
    return lines;
  return [alerts.length > 0 ? "Nothing beyond what is said above." : "Nothing was found."];
}
