import { z } from "zod";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "../attempt-logs.js";
import type { Format, Recognised } from "../format.js";
import { checkMapping, TABLE_SETTINGS, TABLE_TIME_ZONE, tableFiles, tableReader } from "../reading/layout.js";
import { guessColumns, isHeaderOf } from "../reading/match-columns.js";
import { max_gap_h } from "../settings.js";
import { folderStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { TASK_WORDS, TASKS } from "./layout.js";

const files = tableFiles("a .csv, .parquet or .jsonl file of tasks");
const STAGE = { name: "ingest_task_table", kind: ROW_KINDS.attempts, files };
const OWN_UNITS = "the input's units";

function byColumns(names: string[]): Recognised | undefined {
  const columns = guessColumns(TASKS, TASK_WORDS, names);
  // Without a submit time, a task's start is the nearest thing.
  if (!columns.submit && columns.start && columns.end) columns.submit = columns.start;
  return columns.submit
    ? { what: "a table of tasks", isGuess: true, columns, settings: [TABLE_TIME_ZONE] }
    : undefined;
}

export const taskTable: Format = {
  name: "task-table",
  settings: {
    ...TABLE_SETTINGS,
    memory_unit: z.enum(["B", "KiB", "MiB", "GiB", "kB", "MB", "GB"]),
    max_gap_h,
  },
  defaults: GAP_DEFAULTS,
  checkColumns: (given) => checkMapping(TASKS, given),
  units: ({ memory_unit }) => ({ cpu: OWN_UNITS, memory: memory_unit ? "GiB" : OWN_UNITS, gpu: "GPUs" }),
  stages(input) {
    const reader = tableReader("task-table", [TASKS], FILE_QUERIES, input.settings.source, {
      table: "task_table",
    });
    return attemptLogStages([folderStage(STAGE, input, () => reader)], {
      peers_advice: "Rows with the same job are peers.",
      usage_advice: "Add the column cpu_used.",
    });
  },
  jobs: attemptLogJobs([STAGE.name]),
  init: { byColumns, isHeader: (line) => isHeaderOf(TASKS, line), files, pipeline: "tasks" },
};
