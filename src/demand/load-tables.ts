import {
  type ColumnDescription,
  CPU,
  MEMORY,
  SERIES,
  SHARE,
  type TableDescription,
  UTC,
} from "../tables/description.js";

const RESOURCE = "the resource's";
const CPU_HOURS = `${CPU} × h`;
const MEMORY_HOURS = `${MEMORY} × h`;

const resource: ColumnDescription = [
  "",
  "`cpu`, `memory`, `gpu` or `nodes`, in the units of `attempts`, or for a fleet of `fleet_hourly`.",
];
const GROUP = {
  group_by: [
    "",
    "`all` for the whole cluster, or a column of `load.group_by` or `machines.group_by`. The groups of each add up to the whole.",
  ],
  group_name: ["", "That column's value, or `all`. Null for the attempts without one."],
} as const;
const PERIOD = {
  unique_id: ["", "A series of what is held by the hour."],
  period: ["", "`day`, the one after the cutoff's, or `week`, the seven from then."],
  fold: ["", "`backtest` or `final`."],
} as const;

const load = (bucket: string): TableDescription => ({
  grain: `${bucket}, resource and group`,
  time: "bucket_start",
  columns: {
    bucket_start: [UTC, "Days and hours begin in the pipeline's time zone."],
    resource,
    ...GROUP,
    held: [RESOURCE, "What running attempts were given, as a mean over the bucket. Null if unknown."],
    held_peak: [RESOURCE, "The most at any instant. A suspended attempt counts in full."],
    queued: [RESOURCE, "What waiting attempts asked for, as a mean. Null if unknown."],
    used: [RESOURCE, "The mean of the use that was measured. Null where none was."],
    is_complete: ["", "The input covers the whole bucket."],
    is_approximate: ["", "Some attempt's amount is unknown, or its times are stand-ins."],
  },
});

const WASTE = {
  attempts: ["", "How many the row is over."],
  cpu_held_h: [CPU_HOURS, "Held, up to the input's end. Null if unknown, as in the columns below."],
  memory_held_h: [MEMORY_HOURS, "The same."],
  gpu_held_h: ["GPUs × h", "The same."],
  nodes_held_h: ["nodes × h", "The same. A node that jobs share counts for each."],
  cpu_queued_h: [CPU_HOURS, "Asked for while waiting."],
  cpu_measured_h: [CPU_HOURS, "Held by the attempts whose use was measured."],
  cpu_used_h: [CPU_HOURS, "What those used."],
  memory_measured_h: [MEMORY_HOURS, "Held by the attempts whose use was measured."],
  memory_used_h: [MEMORY_HOURS, "What those used. On Slurm their peak counts for all their time."],
  cpu_failed_h: [CPU_HOURS, "Held by attempts that failed."],
  cpu_timed_out_h: [CPU_HOURS, "By those that ran into their time limit."],
  cpu_evicted_h: [CPU_HOURS, "By those that were evicted or requeued."],
  memory_lost_h: [MEMORY_HOURS, "Held by attempts of any of those three kinds."],
  gpu_lost_h: ["GPUs × h", "The same."],
  limit_h: ["h", "The time limits of the attempts that had one, ran and have ended."],
  limited_run_h: ["h", "How long those ran."],
  straggler_h: ["h", "How long its long tails ran past their job's threshold. Null without labels."],
  straggler_cpu_h: [CPU_HOURS, "What they held in that time."],
  cpu_efficiency: ["share", "`cpu_used_h` over `cpu_measured_h`, as `seff` gives it."],
  memory_efficiency: ["share", "The same for memory."],
  limit_share: ["share", "`limited_run_h` over `limit_h`."],
  straggler_delay_s: [
    "s",
    "How much earlier each job would have ended, had its long tails stopped at the threshold.",
  ],
} as const;

const wasteBy = (subject: string): TableDescription => ({
  grain: subject,
  columns: {
    [subject]: ["", "Null for the attempts without one."],
    jobs: ["jobs", "All of them."],
    ...WASTE,
  },
});

export const LOAD_TABLES: Record<string, TableDescription> = {
  outlook: {
    grain: "resource and group",
    time: "input_end",
    columns: {
      resource,
      ...GROUP,
      installed: [RESOURCE, "At the input's end. Null unless `capacity.installed` or the input gives it."],
      held_now: [RESOURCE, "At that instant."],
      queued_now: [RESOURCE, "At that instant."],
      utilisation: ["share", "`held_mean` over `installed`."],
      wait_p95_s: ["s", "Of the attempts that need the resource and started in the recent hours."],
      level_day: [
        RESOURCE,
        "The `capacity.quantile` of tomorrow's highest hour of `held`. Null without a backtest to set it by.",
      ],
      level_week: [RESOURCE, "The same for the seven days from tomorrow."],
      short_share: [SHARE, "Of the backtest's days whose highest hour exceeded their level."],
      status: [
        "",
        "`full` at a utilisation of `capacity.full`, `filling` if that is expected by `forecast_until`, or `enough`. Null without `installed`.",
      ],
      full_on: ["local date", "When a resource that is filling is expected to be full."],
      is_overcommitted: ["", "More is held than is installed."],
      input_end: [UTC, "For a log of attempts, its last submit."],
      recent_from: [UTC, "The first of the recent hours."],
      hours: [
        "hours",
        "The recent ones: those of the last seven whole days, or with fewer, all that are complete.",
      ],
      held_mean: [RESOURCE, "Over the recent hours. What a fleet's machines use counts as held."],
      held_highest: [RESOURCE, "The highest of them."],
      queued_mean: [RESOURCE, "Over the recent hours. A full cluster's further demand shows only here."],
      used_mean: [RESOURCE, "`held_mean` times the share used, in the hours in which any use was measured."],
      wait_mean_s: ["s", "Of the same attempts as `wait_p95_s`."],
      queued_longest_s: ["s", "How long the oldest of what is queued now has waited."],
      level_from: [UTC, "When tomorrow begins."],
      short_share_week: [SHARE, "The same as `short_share`, for weeks."],
      tested_days: ["days", "How many `short_share` is over."],
      is_approximate: ["", "Load is approximate in some of the recent hours."],
      full_on_early: [
        "local date",
        "There is a chance of 1 in 10 that it is full earlier. One that has enough may have this date too. Null with under 14 whole days.",
      ],
      full_on_late: [
        "local date",
        "And of 1 in 10 that it is full later. Null if that lies past `forecast_until`.",
      ],
      forecast_until: ["local date", "The last day that was looked at."],
      is_day_backed: ["", "Enough earlier days back `level_day`: 19 for a quantile of 0.95."],
      is_week_backed: ["", "The same for the weeks behind `level_week`."],
    },
  },
  load_hourly: load("hour"),
  load_daily: load("day"),
  waits: {
    grain: "local day, group and job size, and one for all sizes",
    time: "bucket_start",
    columns: {
      bucket_start: [UTC, "The start of the day on which the attempts started."],
      ...GROUP,
      job_size: ["", "`all`, `unknown`, or such as `up to 8`."],
      cpu_up_to: [CPU, "What they asked for, rounded up to a power of two."],
      attempts: ["", "Those whose wait is known."],
      wait_mean_s: ["s", "From `queued_at` to the start."],
      wait_median_s: ["s", "The same."],
      wait_p95_s: ["s", "The same."],
    },
  },
  waste_by_job: {
    grain: "job, owner and account",
    columns: {
      job_id: ["", "Null for the attempts without one."],
      owner: ["", "Its user."],
      account: ["", "In SWF, the group."],
      ...WASTE,
    },
  },
  waste_by_owner: wasteBy("owner"),
  waste_by_account: wasteBy("account"),
  installed: {
    grain: "resource, group and change of its size",
    columns: {
      resource,
      ...GROUP,
      from_at: [UTC, "It holds until the next. Null if it has always held."],
      installed: [RESOURCE, "The size."],
      source: ["", "`setting` or `input`."],
    },
  },
  peak_levels: {
    grain: "series, period and cutoff",
    time: "cutoff",
    columns: {
      ...PERIOD,
      cutoff: [UTC, "The last hour that the model saw."],
      starts_at: [UTC, "When the period begins."],
      level: [SERIES, "What its highest hour should stay under."],
      peak: [SERIES, "That hour's value. Null until the period has passed."],
    },
  },
  peak_margins: {
    grain: "series, period and fold",
    columns: {
      ...PERIOD,
      periods: ["", "About how many separate ones the margins are from."],
      over_forecast: [SERIES, "The `capacity.quantile` of how far their peaks lay above the forecast's."],
      over_record: [SERIES, "The same above the highest hour of the eight weeks before, and at least 0."],
    },
  },
};
