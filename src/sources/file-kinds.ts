import type { FileKind } from "./find-files.js";

const TABLE_FILE = /\.(csv|tsv|parquet|pq|jsonl|ndjson|json)(\.gz)?$/i;

/** The files that each format reads from a folder. */
export const FILE_KINDS = {
  slurm: {
    // Dumps have no customary ending, so all counts but what is kept beside them or is still being written.
    pattern: /^(?!readme)(?!.*(\.(md|ya?ml|sh|py|html|err|tmp|part|new|bak|swp)|~)$)/i,
    wanted: "a dump of sacct --parsable2",
  },
  swf: { pattern: /\.swf(\.gz)?$/i, wanted: "a .swf or .swf.gz file" },
  "task-table": {
    pattern: TABLE_FILE,
    wanted: "a .csv, .parquet or .jsonl file of tasks",
  },
  "machine-table": {
    pattern: TABLE_FILE,
    wanted: "a .csv or .parquet file of machine_id, ts, cpu, or a Prometheus reply in .json",
  },
} satisfies Record<string, FileKind>;
