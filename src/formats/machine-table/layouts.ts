import { queriesIn } from "../../tables/query.js";
import { SIZE_COLUMNS } from "../inventory.js";
import { type Layout, number, optional, text, time } from "../reading/layout.js";
import { type Mapping, missingFrom, plainName, positionOf } from "../reading/match-columns.js";
import { isCalendar } from "../reading/select-fields.js";

const sql = queriesIn("formats/machine-table");
const TS = time("ts", "bucket_start", "timestamp", "time", "datetime", "date");
const USAGE = [
  TS,
  ...["cpu", "memory", "disk", "cpu_idle"].map((name) => optional(number(name))),
  ...SIZE_COLUMNS,
];
const READINGS = {
  cells: "labels" as const,
  oneOf: ["cpu", "cpu_idle", "memory"],
  series: { id: "machine_id", time: "ts", values: ["cpu", "cpu_idle", "memory"] },
};
export const NO_INVENTORY = sql.view("no_inventory", "inventory_rows");
const BITBRAINS = [
  "cpu_cores",
  "memory_usage_kb",
  "memory_capacity_provisioned_kb",
  "disk_read_throughput_kb_s",
  "disk_write_throughput_kb_s",
];
const SHAPE = [sql.view("shape", "shaped"), sql.refusal("refusals"), sql.view("inventory_rows")];

export const LAYOUTS = {
  long: {
    what: "a table with a row for each machine and time",
    columns: [text("machine_id"), ...USAGE],
    ...READINGS,
    // One file may have a hundred million rows, which are better parsed twice than kept.
    queries: [...SHAPE, sql.view("read", "parsed_rows"), sql.notice("notices")],
    advice: " For a file per machine or a column per machine, set source.layout.",
  },
  per_machine: {
    what: "a file for each machine",
    columns: [optional(text("machine_id")), ...USAGE],
    ...READINGS,
    queries: [...SHAPE, sql.temporary("read", "parsed_rows"), sql.notice("notices")],
  },
  bitbrains: {
    what: "the Bitbrains trace, a file for each machine",
    columns: [time("timestamp_ms"), number("cpu_usage"), ...BITBRAINS.map((name) => optional(number(name)))],
    queries: [sql.temporary("bitbrains/read", "parsed_rows"), sql.view("bitbrains/inventory_rows")],
  },
  wide: {
    what: "a table with a column for each machine",
    columns: [TS],
    isWide: true,
    queries: [
      queriesIn("formats/reading").macros("wide_rows"),
      sql.view("wide/shape", "shaped"),
      sql.refusal("wide/refusals"),
      sql.temporary("read", "parsed_rows"),
      NO_INVENTORY,
      sql.notice("wide/notices"),
      queriesIn("formats/reading").notice("wide_notices"),
    ],
  },
} satisfies Record<string, Layout & { what: string }>;

export type LayoutName = keyof typeof LAYOUTS;

/** The layout that a header leaves no doubt of. In doubt `long`, which says what it lacks. */
export function chooseLayout(names: string[], mapping: Mapping = {}): (typeof LAYOUTS)[LayoutName] {
  const { long, per_machine, bitbrains, wide } = LAYOUTS;
  const fits = (layout: Layout): boolean => missingFrom(layout, names, mapping).length === 0;
  if (fits(long)) return long;
  if (fits(bitbrains)) return bitbrains;
  // A column of another name may well say which machine a row is of.
  const known = per_machine.columns.filter((column) => positionOf(column, names, mapping) >= 0);
  if (fits(per_machine) && known.length === names.filter((name) => !isCalendar(name)).length)
    return per_machine;
  const namesUsage = names.some((name) => /(^|_)(machine_id|cpu|mem|memory|disk)(_|$)/.test(plainName(name)));
  return namesUsage || names.length < 2 || Object.keys(mapping).some((name) => name !== "ts") ? long : wide;
}
