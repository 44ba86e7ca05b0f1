// A fleet's watchlist and sizes in plain words, for the console and the report alike.

import { fixed, percent, rounded, whole } from "../figures.js";
import { RESOURCE_NAMES, unitName } from "./load-words.js";
import type { PeakScore, Sizing, Watched } from "./summary.js";

export const METRIC_NAMES: Record<string, string> = { cpu: "CPU", memory: "Memory", disk: "Disk" };

const DOUBTS: Record<string, string> = {
  silent: "silent",
  stuck: "stuck at one value",
  too_little_history: "short of a week's history",
  unknown_capacity: "without a capacity that fits their readings",
};

const machines = (count: number): string => `${whole(count)} ${count === 1 ? "machine" : "machines"}`;

export function sizingSentences(row: Sizing): string[] {
  const { advised, doubt, shrinking, growing, money_freed, short_share } = row;
  const amount = (value: number | null): string => `${rounded(value)} ${unitName(row.unit)}`;
  const left = row.machines - advised;
  return [
    shrinking > 0 && `Shrinking ${machines(shrinking)} frees ${rounded(row.freed)} of ${amount(row.size)}.`,
    growing > 0 && `${machines(growing)} should grow, by ${amount(row.added)} in all.`,
    advised > 0 && shrinking + growing === 0 && "The sizes are right.",
    money_freed !== null &&
      `At your price that ${money_freed < 0 ? "costs" : "saves"} ${rounded(Math.abs(money_freed))}.`,
    short_share !== null &&
      `In the backtest such advice fell short on ${percent(short_share)} of machine-days.`,
    left > 0 && `No advice for ${machines(left)}, ${left > 1 ? "mostly " : ""}${DOUBTS[doubt!]}.`,
  ].filter((sentence) => sentence !== false);
}

export const sizingAdvice = (rows: Sizing[]): string[] =>
  rows.some(({ unit, advised }) => unit === "machines" && advised > 0)
    ? [
        "A machine without a size counts as 1. For cores and GiB, list it in machines.inventory, a table of machine_id, cores and memory_gib.",
      ]
    : [];

export function peakScoreSentence(row: PeakScore): string {
  const loss =
    row.vs_rule === null ? "" : ` The levels' pinball loss was ${fixed(row.vs_rule, 2)} times the rule's.`;
  return `${RESOURCE_NAMES[row.metric]}: over ${row.days} ${row.days === 1 ? "day" : "days"}, ${percent(row.short_share)} of peaks passed their level, which aims at ${percent(1 - row.quantile)}. With the usual rule it was ${percent(row.rule_short_share)}.${loss}`;
}

export function recordOf({ status, precision, recall }: Watched): string {
  if (precision === null) return "";
  const listed = status === "may_run_hot" ? "these and the hot ones" : "such machines";
  return `In the backtest ${percent(precision)} of ${listed} proved ${status === "idle" ? "idle" : "hot"}, and they were ${percent(recall)} of all that did.`;
}
