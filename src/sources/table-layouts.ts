// The tables that a user can bring: which columns each has, and the SQL that reads them.

import type { Reader } from "./reader.js";

export interface Column {
  name: string;
  /** Names that are accepted in its place. */
  aliases?: string[];
  isOptional?: boolean;
  kind?: "text" | "number";
}

export interface Layout {
  columns: Column[];
  reader: Reader;
  /** Its other columns are machines, and its own is the first unless one is named so. */
  isWide?: boolean;
  /** One file may have a hundred million rows, which are better parsed twice than kept. */
  isStreamed?: boolean;
}

const number = (name: string, ...aliases: string[]): Column => ({ name, aliases, kind: "number" });
const optional = (column: Column): Column => ({ ...column, isOptional: true });
const text = (name: string, ...aliases: string[]): Column => ({ name, aliases, kind: "text" });
const time = (name: string, ...aliases: string[]): Column => ({ name, aliases });

const TS = time("ts", "bucket_start", "timestamp", "time", "datetime", "date");
const USAGE = [TS, number("cpu"), optional(number("memory")), optional(number("disk"))];
const MACHINE_READER: Reader = {
  setup: ["machine-table/shape"],
  refusals: "machine-table/refusals",
  samples: "machine-table/read",
  notices: "machine-table/notices",
};

export const TABLE_LAYOUTS = {
  series: { columns: [text("unique_id"), time("ds"), number("y")], reader: { setup: [] } },
  long: { columns: [text("machine_id"), ...USAGE], reader: MACHINE_READER, isStreamed: true },
  per_machine: { columns: [optional(text("machine_id")), ...USAGE], reader: MACHINE_READER },
  wide: {
    columns: [TS],
    isWide: true,
    reader: {
      setup: ["wide-table/shape"],
      refusals: "wide-table/refusals",
      samples: "machine-table/read",
      notices: "wide-table/notices",
    },
  },
  bitbrains: {
    columns: [
      time("timestamp_ms"),
      number("cpu_usage"),
      ...[
        "memory_usage_kb",
        "memory_capacity_provisioned_kb",
        "disk_read_throughput_kb_s",
        "disk_write_throughput_kb_s",
      ].map((name) => optional(number(name))),
    ],
    reader: { setup: [], samples: "bitbrains/read" },
  },
  tasks: {
    columns: [
      optional(text("job", "job_id")),
      optional(text("task", "task_id", "task_index")),
      time("submit", "submit_time", "submitted", "submitted_at"),
      optional(time("start", "start_time", "started", "started_at")),
      optional(time("end", "end_time", "ended", "ended_at", "finish_time", "finished_at")),
      number("cpu", "cpus", "cpu_request", "cpu_requested", "requested_cpu"),
      optional(number("memory", "memory_request", "memory_requested", "requested_memory")),
      optional(number("gpu", "gpus", "gpu_request")),
      optional(number("cpu_used", "used_cpu", "cpu_usage")),
      optional(number("memory_used", "used_memory", "memory_usage")),
      optional(text("owner", "user")),
      optional(text("name", "job_name")),
    ],
    reader: { setup: ["task-table/values"], samples: "task-table/read", notices: "task-table/notices" },
  },
} satisfies Record<string, Layout>;

export type LayoutName = keyof typeof TABLE_LAYOUTS;

export const MACHINE_LAYOUTS = ["long", "per_machine", "bitbrains", "wide"] as const satisfies LayoutName[];
