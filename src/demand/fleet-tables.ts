import { type TableDescription, UTC } from "../tables/description.js";

const totals = (bucket: string, more: TableDescription["columns"]): TableDescription => ({
  grain: `${bucket}, resource and group of machines with a reading`,
  time: "bucket_start",
  columns: {
    bucket_start: [UTC, "Days and hours begin in the pipeline's time zone."],
    resource: ["", "`cpu` or `memory`."],
    group_by: ["", "`all` for the whole fleet, or a label of `machines.group_by`."],
    group_name: ["", "That label's value, or `all`. Null for the machines without one."],
    used: ["`unit`", "The machines' mean use, added up."],
    used_peak: ["`unit`", "The most that they used together in one bucket."],
    ...more,
    unit: ["", "As in `machine_sizing`."],
    machines: ["", "How many reported."],
    is_complete: ["", "The input covers it, with at least half of the last day's machines."],
  },
});

export const FLEET_TABLES: Record<string, TableDescription> = {
  fleet_hourly: totals("hour", {}),
  fleet_daily: totals("local day", { sum_of_peaks: ["`unit`", "Each machine's own peak, added up."] }),
};
