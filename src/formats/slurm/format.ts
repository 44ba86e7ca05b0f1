import { z } from "zod";
import { DATA_FILES } from "../../files/find-files.js";
import { name } from "../../setting-types.js";
import { queriesIn } from "../../tables/query.js";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "../attempt-logs.js";
import type { Format, Recognised } from "../format.js";
import { columns, date_format, max_gap_h } from "../settings.js";
import { folderStage, INGEST, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";

const sql = queriesIn("formats/slurm");
// Dumps have no customary ending.
const files = { pattern: DATA_FILES, wanted: "a dump of sacct --parsable2" };
const STAGE = { name: "ingest_sacct", kind: ROW_KINDS.attempts, files };
const READER = {
  task: INGEST,
  queries: [
    reading.macros("read_fields"),
    reading.temporary("read_lines", "lines"),
    sql.macros("layout"),
    sql.macros("values"),
    sql.temporary("job_rows"),
    sql.refusal("refusals"),
    sql.temporary("step_memory"),
    sql.temporary("step_disk"),
    sql.temporary("read", "parsed_rows"),
    sql.notice("notices"),
    ...FILE_QUERIES,
  ],
  settings: { opened_as: "lines", table: "sacct" },
};

function byLines(lines: string[]): Recognised | undefined {
  const hasHeader = lines.some(
    (line) => /(^|\|)submit(\||$)/i.test(line) && /(^|\|)(jobid\w*|\w+cpus|\w+tres)(\||$)/i.test(line),
  );
  if (!hasHeader && !(lines[0]!.includes("|") && /(^|\|)\d{4}-\d\d-\d\dT[\d:]{8}(\||$)/.test(lines[0]!)))
    return undefined;
  const value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const comment =
    "sacct prints the cluster's local time. This is the zone of the machine that wrote this file.";
  return {
    what: `Slurm's accounting, from sacct${hasHeader ? "" : " --noheader"}`,
    settings: [{ key: "time_zone", value, comment }],
    hint: " For dumps without a header, the list that sacct --format was given:\n columns: JobID,User,Submit,Start,End,State,ReqCPUS",
  };
}

export const slurm: Format = {
  name: "slurm",
  settings: { columns, date_format, separator: name, cluster_in_id: z.boolean(), max_gap_h },
  defaults: { separator: "|", cluster_in_id: false, ...GAP_DEFAULTS },
  checkColumns: (given) =>
    Array.isArray(given) ? undefined : "expected the list that sacct --format was given",
  units: () => ({ cpu: "cores", memory: "GiB", gpu: "GPUs" }),
  stages: (input) =>
    attemptLogStages([folderStage(STAGE, input, () => READER)], {
      peers_advice: "In Slurm the tasks of a job array are peers.",
      usage_advice: "Add TotalCPU to sacct --format, and leave out --allocations.",
    }),
  jobs: attemptLogJobs([STAGE.name], { isDump: true }),
  init: { byLines, files, pipeline: "slurm" },
};
