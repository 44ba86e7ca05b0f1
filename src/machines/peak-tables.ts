import { type ColumnDescription, SHARE, type TableDescription, USAGE, UTC } from "../tables/description.js";

const OF_CAPACITY = "share of capacity";
const metric: ColumnDescription = ["", "`cpu` or `memory`."];
const MACHINE = { machine_id: ["", "The machine, as text."], metric } as const;
const day: ColumnDescription = ["local date", "The day."];
const days_ahead: ColumnDescription = ["days", "1 for a level made at that day's start, and up to 7."];
const level: ColumnDescription = [USAGE, "What the day's highest bucket should stay under."];
const median: ColumnDescription = [USAGE, "The median of that peak."];
const quantile: ColumnDescription = [SHARE, "That of the level."];
const days: ColumnDescription = ["days", "How many the backtest has."];
const TESTED = {
  level,
  peak: [USAGE, "The highest bucket that came."],
  median,
  rule_level: [USAGE, "The usual rule's: the highest of `capacity.rule_days` plus `capacity.rule_margin`."],
} as const;

export const PEAK_TABLES: Record<string, TableDescription> = {
  machine_peaks: {
    grain: "machine, metric and each of the next 7 local days",
    columns: { ...MACHINE, day, level, median, quantile },
  },
  machine_watchlist: {
    grain: "machine and metric that stands out on the first of those days",
    columns: {
      ...MACHINE,
      status: ["", "`hot`, `may_run_hot`, `idle`, `silent`, `stuck` or `too_little_history`."],
      peak_at: [UTC, "The peak's likeliest time. Null for the last three."],
      peak: [OF_CAPACITY, "The median of the day's peak."],
      peak_upper: [OF_CAPACITY, "Its level."],
      day,
      last_seen_at: [UTC, "The machine's last bucket."],
    },
  },
  machine_sizing: {
    grain: "machine and metric",
    columns: {
      ...MACHINE,
      advice: [
        "",
        "`shrink`, `keep` or `grow`, or why there is none: `silent`, `stuck`, `too_little_history` or `unknown_capacity`.",
      ],
      unit: [
        "",
        "`cores` or `GiB`. With a capacity alone, `input` for the input's units. With neither, `machines`.",
      ],
      size: ["`unit`", "What it has."],
      needed: [
        "`unit`",
        "The size at which the week's highest level would not be hot, and the last five weeks' peak would fit.",
      ],
      freed: ["`unit`", "The difference. Negative for a machine that should grow."],
      money_freed: ["that of `machines.price`", "Null without a price, or a size in cores or GiB."],
      level: [OF_CAPACITY, "The highest of the next 7 days."],
      tested_days: ["days", "Those of the backtest that had advice."],
      short_share: [SHARE, "Of those whose peak passed the size that was advised."],
    },
  },
  machine_peak_backtests: {
    grain: "machine, metric and each of the last whole days, forecast at its start",
    columns: { ...MACHINE, day, ...TESTED },
  },
  machine_peak_leads: {
    grain: "machine, metric, day of the backtest and lead",
    columns: { ...MACHINE, day, days_ahead, ...TESTED, quantile },
  },
  machine_peak_scores: {
    grain: "metric and lead, pooled over machines",
    columns: {
      metric,
      days_ahead,
      quantile,
      days,
      n: ["machine-days", "How many the row is over."],
      pinball: [USAGE, "The levels' pinball loss."],
      short_share: [SHARE, "Of peaks above their level."],
      rule_pinball: [USAGE, "The usual rule's."],
      rule_short_share: [SHARE, "The usual rule's."],
    },
  },
  machine_watchlist_scores: {
    grain: "metric and status, over the backtest",
    columns: {
      metric,
      status: ["", "`hot`, `idle`, or `may_run_hot`, which here takes in `hot`."],
      days,
      listed: ["machine-days", "How many had the status."],
      actual: ["machine-days", "How many had a peak that was hot, or idle."],
      precision: [SHARE, "Of those listed that proved so."],
      recall: [SHARE, "Of those that proved so which were listed."],
    },
  },
};
