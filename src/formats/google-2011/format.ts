import { existsSync } from "node:fs";
import { join } from "node:path";
import { headLines } from "../../files/file-head.js";
import { CPU, MEMORY, UTC } from "../../tables/description.js";
import type { Format, Preview } from "../format.js";
import { findGoogleTables, sql } from "./parts.js";
import { googleStages } from "./stages.js";

const [EVENTS, USAGE, JOB_EVENTS] = ["ingest_task_events", "ingest_task_usage", "ingest_job_events"];
const UNMEASURED = sql.view("unmeasured_parts");
/** Two and a half days of the trace. */
const FEW_PARTS = 43;

function preview(source: string): Preview {
  const tables = findGoogleTables(source);
  return {
    found: `Its parts: ${tables.map(({ name, files }) => `${files.length} of ${name}`).join(", ")}.`,
    results: [
      "load, waits and waste, with forecasts and an outlook",
      "request series and forecasts of cpu and memory",
      "straggler labels",
    ],
    notices: tables.flatMap(({ name, files, whenAbsent }) =>
      files.length === 0 && whenAbsent ? `The source has no ${name}: ${whenAbsent}.` : [],
    ),
    is_short: tables[0]!.files.length < FEW_PARTS,
  };
}

export const google2011: Format = {
  name: "google-2011",
  units: () => ({ cpu: "largest machines", memory: "largest machines" }),
  // Its largest parts unpack to under half a gigabyte.
  unpackedGb: 2,
  stages: googleStages,
  jobs: {
    files: [EVENTS, USAGE, JOB_EVENTS],
    facts: { queries: [UNMEASURED, sql.view("job_facts")] },
    attempts: {
      queries: [sql.view("numbered_attempts")],
      needs: [EVENTS],
      checks: [sql.notice("checks/attempts")],
    },
    usage: { queries: [sql.view("task_usage")], needs: [USAGE] },
    awaitedUsage: sql.view("awaited_usage"),
    records: { queries: [sql.view("job_records")], needs: [JOB_EVENTS] },
    corrections: "source_files",
    use: { queries: [UNMEASURED, sql.view("sampled_use")], needs: [USAGE, "source_files"] },
    sizes: { queries: [sql.view("stated_sizes")], needs: ["ingest_machine_events"] },
  },
  usage: {
    ingest: USAGE,
    others: ["ingest_machine_events"],
    folder: "formats/google-2011/machine_usage",
    fullScale: 1,
  },
  tables: {
    machines: {
      grain: "machine in Google's `machine_events`",
      columns: {
        machine_id: ["", "The machine, as text."],
        platform: ["", "Its kind of hardware."],
        cpu_capacity: [CPU, "At its last event."],
        memory_capacity: [MEMORY, "At its last event."],
        first_seen_at: [UTC, "Its first event."],
        removals: ["", "How often it left."],
        is_available: ["", "After its last event."],
      },
    },
  },
  init: {
    bySource(source, files) {
      const what = "Google's 2011 trace";
      if (existsSync(join(source, "task_events"))) return { what };
      const hasParts = files.some(
        (path) => /part-\d{5}-of-\d{5}\.csv(\.gz)?$/.test(path) && /^\d+,/.test(headLines(path)[0] ?? ""),
      );
      return hasParts
        ? { what, lacks: "has to be a folder laid out as task_events/part-00000-of-00500.csv.gz" }
        : undefined;
    },
    pipeline: "google-2011",
    preview,
  },
};
