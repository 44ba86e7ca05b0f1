import { z } from "zod";
import { DATA_FILES } from "../../files/find-files.js";
import { name } from "../../setting-types.js";
import { queriesIn } from "../../tables/query.js";
import {
  attemptLogJobs,
  attemptLogStages,
  DISTINCT_ATTEMPTS,
  FILE_QUERIES,
  GAP_DEFAULTS,
  merging,
} from "../attempt-logs.js";
import type { Format } from "../format.js";
import { columns, date_format, encoding, max_gap_h } from "../settings.js";
import { folderStage, INGEST, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { byLines, XDMOD } from "./guess.js";

const sql = queriesIn("formats/slurm");
// Dumps have no customary ending.
const files = { pattern: DATA_FILES, wanted: "a dump of sacct --parsable2" };
const STAGE = { name: "ingest_sacct", kind: ROW_KINDS.attempts, files };
const queries = [
  reading.macros("read_fields"),
  reading.temporary("read_lines", "lines"),
  ...["layout", "values", "ranges"].map((file) => sql.macros(file)),
  sql.temporary("pieces"),
  sql.view("records"),
  sql.temporary("job_rows"),
  sql.refusal("refusals"),
  sql.temporary("step_usage"),
  sql.temporary("read", "parsed_rows"),
  sql.notice("notices"),
  ...FILE_QUERIES,
];
const merged = [
  { ...DISTINCT_ATTEMPTS, name: "without_copies" },
  sql.view("unrevoked", "distinct_attempts"),
  ...merging("merged_rows"),
  sql.macros("ranges"),
  sql.temporary("merged_attempts"),
];

export const slurm: Format = {
  name: "slurm",
  settings: { columns, date_format, encoding, separator: name, cluster_in_id: z.boolean(), max_gap_h },
  defaults: { separator: "|", cluster_in_id: false, ...GAP_DEFAULTS },
  checkColumns: (given) =>
    Array.isArray(given) ? undefined : "expected the list that sacct --format was given, or xdmod",
  units: () => ({ cpu: "cores", memory: "GiB", gpu: "GPUs" }),
  stages(input) {
    const layout = /^xdmod$/i.test(String(input.settings.source.columns)) && { "source.columns": XDMOD };
    const reader = { task: INGEST, queries, settings: { opened_as: "lines", table: "sacct", ...layout } };
    return attemptLogStages([folderStage(STAGE, input, () => reader)], {
      peers_advice: "In Slurm the tasks of a job array are peers.",
      usage_advice: "Add TotalCPU to sacct --format, and leave out --allocations.",
      countsIds: true,
    });
  },
  jobs: attemptLogJobs([STAGE.name], { merged, isDump: true, reuseH: 1 }),
  init: { byLines, files, pipeline: "slurm" },
};
