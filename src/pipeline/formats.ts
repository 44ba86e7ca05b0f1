/** What a format's rows are, which decides its stages. */
type Rows = "events" | "runs" | "series" | "usage";

interface Format {
  rows: Rows;
  /** Of its requests, by resource, where the format fixes them. */
  units?: Record<string, string>;
  /** The keys under `source` that it reads, beside those that every format does. */
  settings: string[];
  /** The default of `limits.unpacked_gb`, if not the usual one. */
  unpackedGb?: number;
}

const TIMES = ["date_format", "time_unit", "origin"];
const TABLE = ["columns", "decimal", ...TIMES];

export const FORMATS = {
  "google-2011": {
    rows: "events",
    units: { cpu: "largest machines", memory: "largest machines" },
    settings: [],
    // Its largest parts unpack to under half a gigabyte.
    unpackedGb: 2,
  },
  slurm: {
    rows: "runs",
    units: { cpu: "cores", memory: "GiB", gpu: "GPUs" },
    settings: ["columns", "separator", "cluster_in_id", "date_format", "max_gap_h"],
  },
  swf: {
    rows: "runs",
    units: { cpu: "processors", memory: "GiB" },
    settings: ["peers", "origin", "max_gap_h"],
  },
  "alibaba-2018": {
    rows: "runs",
    units: { cpu: "cores", memory: "% of a machine" },
    settings: [],
    unpackedGb: 200,
  },
  "task-table": { rows: "runs", settings: [...TABLE, "memory_unit", "max_gap_h"] },
  series: { rows: "series", settings: [...TABLE, "step_s"] },
  "machine-table": { rows: "usage", settings: [...TABLE, "layout", "step_s", "machine_labels"] },
  "alibaba-2018-usage": { rows: "usage", settings: [] },
  dux: { rows: "usage", settings: [] },
} as const satisfies Record<string, Format>;

export type FormatName = keyof typeof FORMATS;
export type RunLogFormat = {
  [Name in FormatName]: (typeof FORMATS)[Name]["rows"] extends "runs" ? Name : never;
}[FormatName];

export const formatOf = (name: FormatName): Format => FORMATS[name] as Format;
export const isRunLog = (name: FormatName): name is RunLogFormat => FORMATS[name].rows === "runs";

/** The unit of each resource that a source's tasks can request. None for a source without tasks. */
export function requestUnits({
  format,
  memory_unit,
}: {
  format: FormatName;
  memory_unit?: string;
}): Record<string, string> {
  const own = "the input's units";
  return format === "task-table"
    ? { cpu: own, memory: memory_unit ? "GiB" : own, gpu: "GPUs" }
    : (formatOf(format).units ?? {});
}
