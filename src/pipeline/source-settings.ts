import { z } from "zod";
import { type Layout, MACHINE_LAYOUTS, TABLE_LAYOUTS } from "../sources/table-layouts.js";
import { FORMATS, type FormatName, formatOf } from "./formats.js";
import { count } from "./machine-settings.js";

const MAPPED_LAYOUTS: Partial<Record<FormatName, Layout>> = {
  series: TABLE_LAYOUTS.series,
  "machine-table": TABLE_LAYOUTS.long,
  "task-table": TABLE_LAYOUTS.tasks,
};
const OF_SOME_FORMATS = new Set<string>(Object.values(FORMATS).flatMap(({ settings }) => settings));

const name = z.string().min(1);

/** The section of a pipeline's settings that says how to read its input. */
export const sourceSection = z
  .strictObject({
    format: z.enum(Object.keys(FORMATS) as FormatName[]),
    path: name.optional(),
    synthetic: z.boolean().default(false),
    retain: z.boolean().default(false),
    max_reject_share: z.number().min(0).max(1).default(0),
    columns: z
      .union([z.record(name, name), z.array(name), name.transform((list) => list.split(/[,|]/))], {
        error: "expected a list of sacct's columns, or names such as {job: workload}",
      })
      .optional(),
    date_format: z.string().regex(/%/, 'expected a format such as "%d/%m/%Y %H:%M"').optional(),
    time_unit: z.enum(["s", "ms", "us", "ns"]).optional(),
    origin: z
      .union([z.iso.date(), z.iso.datetime({ local: true, offset: true })], {
        error: "expected a time such as 2026-03-04 or 2026-03-04T15:00:00Z",
      })
      .optional(),
    decimal: z.enum([".", ","]).optional(),
    step_s: count(1e9).optional(),
    memory_unit: z.enum(["B", "KiB", "MiB", "GiB", "kB", "MB", "GB"]).optional(),
    separator: name.optional(),
    cluster_in_id: z.boolean().optional(),
    peers: z
      .array(z.enum(["user", "group", "executable", "queue", "partition", "processors", "requested_time"]))
      .optional(),
    max_gap_h: z.number().positive().optional(),
    layout: z.enum(MACHINE_LAYOUTS).optional(),
    machine_labels: z.array(name).min(1).optional(),
  })
  .superRefine((source, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], input: source, message });
    const { format, columns } = source;
    const foreign = Object.keys(source).find(
      (key) => OF_SOME_FORMATS.has(key) && !formatOf(format).settings.includes(key),
    );
    if (foreign) return refuse(foreign, `the format ${format} has no use for it`);
    if (columns === undefined) return;
    const known = MAPPED_LAYOUTS[format]?.columns.map((column) => column.name);
    if (!known && !Array.isArray(columns))
      refuse("columns", "expected the list that sacct --format was given");
    if (known && Object.keys(columns).some((key) => !known.includes(key))) {
      refuse(
        "columns",
        `expected the file's names for some of ${known.join(", ")}, as in {${known[0]}: NAME}`,
      );
    }
  });
