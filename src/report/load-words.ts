// The outlook and the waste in plain words, for the console and the report alike.

import { formatDuration, rounded, roundedShare as share } from "../figures.js";
import type { Outlook, Total, Waste } from "./summary.js";

export const RESOURCE_NAMES: Record<string, string> = {
  cpu: "CPU",
  memory: "Memory",
  gpu: "GPUs",
  nodes: "Nodes",
};

const NO_SIZE_ADVICE =
  "To learn the utilisation, and whether there is enough, set capacity.installed, as in {cpu: 512, gpu: 8}.";

const present = (...parts: (string | false | null)[]): string[] =>
  parts.filter((part): part is string => Boolean(part));
const list = (parts: string[]): string => new Intl.ListFormat("en-GB").format(parts);

export const waitName = (seconds: number | null): string =>
  seconds === null ? "-" : formatDuration(1000 * seconds);
export const groupName = ({ group_by, group_name }: Outlook): string =>
  `${group_by} ${group_name ?? "(none)"}`;

/** Of a machine's size. */
export const unitName = (unit: string): string =>
  ({ input: "of the input's units", machines: "machines' worth" })[unit] ?? unit;

/** The units of a fleet's totals, where the format has none of its own. */
export const unitsOf = (totals: Total[], units: Record<string, string>): Record<string, string> => ({
  ...Object.fromEntries(
    totals.map(({ resource, unit }) => [resource, unit === "input" ? "the input's units" : unit]),
  ),
  ...units,
});

/** Such as "CPU, in cores". */
export function resourceTitle({ resource }: Outlook, units: Record<string, string>): string {
  const [name, unit] = [RESOURCE_NAMES[resource]!, units[resource]];
  return unit && unit !== name ? `${name}, in ${unit}` : name;
}

export function verdictOf({ status, full_on, is_overcommitted, level_day }: Outlook): string | null {
  if (status === "filling") return `filling, and expected to be full by ${full_on}`;
  if (status === "enough" && level_day === null) return "enough for now";
  return is_overcommitted ? "full, and overcommitted" : status;
}

/** `full` is the utilisation that counts as full. */
export function latelySentence(row: Outlook, full: number, isFleet: boolean, unit = ""): string {
  const { hours, recent_from, installed, utilisation, held_mean } = row;
  if (held_mean === null) return "The input has no whole hour in which it is known what was held.";
  // Seven days have 167 or 169 hours when the clocks change.
  const length = hours < 48 ? `${hours} hours` : `${Math.round(hours / 24)} days`;
  const span = recent_from
    ? `the ${length} that the input covers since ${recent_from}`
    : `the last ${length}`;
  const ofInstalled = installed === null ? "" : ` of ${rounded(installed)}`;
  const against =
    utilisation === null ? "" : ` That is ${share(utilisation)}, and ${share(full)} counts as full.`;
  return `Over ${span}, ${isFleet ? "the fleet used" : "jobs held"} ${rounded(held_mean)}${ofInstalled}${unit} on average, and ${rounded(row.held_highest)} in the busiest hour.${against}`;
}

/** What else there is to say of the recent hours. Only a fleet has `totals`. */
function recentSentences(row: Outlook, total?: Total): string[] {
  const { queued_mean, used_mean } = row;
  if (total)
    return [
      `At its peak it used ${rounded(total.used_peak)}. The machines' own peaks on that day add up to ${rounded(total.sum_of_peaks)}.`,
    ];
  return present(
    row.resource === "nodes"
      ? "A node that jobs share counts for each of them."
      : row.is_overcommitted && "More was handed out than is installed now.",
    used_mean !== null && `Going by what is measured, they used ${rounded(used_mean)}.`,
    row.status === "full" &&
      (queued_mean ?? 0) > 0 &&
      `A full cluster hides its demand in the queue: another ${rounded(queued_mean)} were waiting on average.`,
  );
}

/** `full` is the utilisation that counts as full. */
export function outlookSentences(row: Outlook, full: number, totals: Total[]): string[] {
  const total = totals.find(({ resource }) => resource === row.resource);
  const lately = latelySentence(row, full, total !== undefined);
  if (row.held_mean === null) return [lately];
  const queue = total ? [] : [nowSentence(row), waitSentence(row)];
  return present(lately, ...recentSentences(row, total), untilSentence(row), ...queue, levelSentence(row));
}

/** Those that the report's first screen leaves out. */
export function stateSentences(row: Outlook, totals: Total[]): string[] {
  const total = totals.find(({ resource }) => resource === row.resource);
  if (row.held_mean === null) return [];
  return present(...(total ? [] : [nowSentence(row), waitSentence(row)]), ...recentSentences(row, total));
}

export function untilSentence({
  status,
  full_on_early: early,
  full_on_late: late,
  forecast_until,
}: Outlook): string | false {
  if (status === "enough")
    return (
      forecast_until !== null &&
      `It is not expected to be full by ${forecast_until}${early ? `, though from ${early} on it may be` : ""}.`
    );
  if (early === null || early === late) return false;
  return `With a chance of 8 in 10, it is full between ${early} and ${late ?? `some day after ${forecast_until}`}.`;
}

function nowSentence({ held_now, queued_now, queued_longest_s }: Outlook): string | false {
  const oldest = (queued_longest_s ?? 0) >= 60 && `the oldest for ${waitName(queued_longest_s)}`;
  return (
    held_now !== null &&
    `Now: ${present(`${rounded(held_now)} held`, queued_now !== null && `${rounded(queued_now)} waiting`, oldest).join(", ")}.`
  );
}

function waitSentence({ wait_mean_s, wait_p95_s, queued_mean }: Outlook): string {
  if (wait_mean_s === null)
    return queued_mean === null ? "Waits are unknown." : "No job that needs it started in that time.";
  if (wait_mean_s === 0) return "No job waited.";
  return `Jobs waited ${waitName(wait_mean_s)} on average, and 1 in 20 over ${waitName(wait_p95_s)}.`;
}

function levelSentence({
  level_from,
  level_day,
  level_week,
  short_share,
  tested_days,
  is_day_backed,
  is_week_backed,
}: Outlook): string | false {
  if (level_day === null) return false;
  const week = level_week === null ? "" : `, and ${rounded(level_week)} in the week from then`;
  const record =
    short_share === null
      ? "No backtest has checked that yet."
      : `Such a day's level fell short ${share(short_share)} of the time in a backtest of ${tested_days} ${tested_days === 1 ? "day" : "days"}.`;
  const unbacked = present(is_day_backed === false && "the day's", is_week_backed === false && "the week's");
  const doubt = unbacked.length > 0 ? ` Too little history backs ${list(unbacked)} level.` : "";
  return `Plan for ${rounded(level_day)} in the busiest hour of ${level_from}${week}. ${record}${doubt}`;
}

/** What the outlook lacks, and how to get it. */
export function outlookAdvice(rows: Outlook[], totals: Total[]): string[] {
  return present(
    totals.length === 0 && rows.every(({ installed }) => installed === null) && NO_SIZE_ADVICE,
    rows.every(({ level_day }) => level_day === null) &&
      "There is no level to plan for, so go by the busiest hour. A level takes about a week of input, load.forecast, and an hourly forecast.horizon of 48 or more.",
  );
}

export const cpuHours = (units: Record<string, string>): string =>
  ({ cores: "core-hours", processors: "processor-hours", "largest machines": "machine-hours of CPU" })[
    units.cpu!
  ] ?? "CPU-hours";

export function wasteSentences(waste: Waste, units: Record<string, string>): string[] {
  const { held_h, cpu_efficiency, memory_efficiency, limit_share, straggler_h, top_owner, top_share } = waste;
  const lost = Object.entries({
    failed: waste.failed,
    "timed out": waste.timed_out,
    "were evicted": waste.evicted,
  })
    .filter(([, part]) => (part ?? 0) > 0)
    .map(
      ([how, part], index) =>
        `${share(part)} ${index === 0 ? "went to attempts that" : "to those that"} ${how}`,
    );
  const used = present(
    cpu_efficiency !== null && `${share(cpu_efficiency)} of their CPU`,
    memory_efficiency !== null && `${share(memory_efficiency)} of their memory`,
  );
  const hours = cpuHours(units);
  return present(
    `In the whole input, jobs held ${rounded(held_h)} ${hours}.${top_owner === null ? "" : ` The owner ${top_owner.slice(0, 60)} held the most, ${share(top_share)}.`}`,
    lost.length > 0 && `Of those hours, ${list(lost)}.`,
    present(
      used.length > 0 && `Where use is measured, jobs used ${list(used)}.`,
      limit_share !== null && `Jobs' run times add up to ${share(limit_share)} of their time limits.`,
    ).join(" "),
    (straggler_h ?? 0) > 0 && `Stragglers held ${rounded(straggler_h)} ${hours} past their jobs' thresholds.`,
  );
}
