import { z } from "zod";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "../attempt-logs.js";
import type { Format } from "../format.js";
import { checkMapping, TABLE_SETTINGS, tableFiles, tableReader } from "../reading/layout.js";
import { isHeaderOf, type Mapping } from "../reading/match-columns.js";
import { max_gap_h } from "../settings.js";
import { folderStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { byTable } from "./guess.js";
import { TASKS } from "./layout.js";

const files = tableFiles("a .csv, .parquet or .jsonl file of tasks");
const STAGE = { name: "ingest_task_table", kind: ROW_KINDS.attempts, files };
const OWN_UNITS = "the input's units";

export const taskTable: Format = {
  name: "task-table",
  settings: {
    ...TABLE_SETTINGS,
    cpu_unit: z.enum(["cores", "millicores", "percent"]),
    gpu_unit: z.enum(["gpus", "milligpus", "percent"]),
    memory_unit: z.enum(["B", "KiB", "MiB", "GiB", "kB", "MB", "GB"]),
    duration_unit: z.enum(["ms", "s", "min", "h"]),
    max_gap_h,
  },
  defaults: GAP_DEFAULTS,
  checkColumns: (given) => checkMapping(TASKS, given),
  units: ({ cpu_unit, memory_unit }) => ({
    cpu: cpu_unit ? "cores" : OWN_UNITS,
    memory: memory_unit ? "GiB" : OWN_UNITS,
    gpu: "GPUs",
  }),
  stages(input) {
    const { submit, start } = (input.settings.source.columns ?? {}) as Mapping;
    const reader = tableReader("task-table", [TASKS], FILE_QUERIES, input.settings.source, {
      table: "task_table",
      lacks_submit: submit !== undefined && submit === start,
    });
    return attemptLogStages([folderStage(STAGE, input, () => reader)], {
      peers_advice: "Rows with the same job are peers.",
      usage_advice: "Add the column cpu_used.",
    });
  },
  jobs: attemptLogJobs([STAGE.name], { reuseH: 12 }),
  init: { byTable, isHeader: (line) => isHeaderOf(TASKS, line), files, pipeline: "tasks" },
};
