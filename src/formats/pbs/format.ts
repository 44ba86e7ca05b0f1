import { z } from "zod";
import { DATA_FILES } from "../../files/find-files.js";
import { queriesIn } from "../../tables/query.js";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS, merging } from "../attempt-logs.js";
import type { Format } from "../format.js";
import { encoding, localZone, max_gap_h } from "../settings.js";
import { folderStage, INGEST, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";

const sql = queriesIn("formats/pbs");
// Each is named by its date alone.
const files = { pattern: DATA_FILES, wanted: "a file of PBS's or Torque's accounting" };
const STAGE = { name: "ingest_pbs", kind: ROW_KINDS.attempts, files };
const READER = {
  task: INGEST,
  queries: [
    reading.temporary("read_lines", "lines"),
    sql.macros("values"),
    sql.temporary("records"),
    sql.temporary("read", "parsed_rows"),
    ...FILE_QUERIES,
  ],
  settings: { opened_as: "lines", table: "pbs" },
};

export const pbs: Format = {
  name: "pbs",
  settings: { encoding, cluster_in_id: z.boolean(), max_gap_h },
  defaults: { cluster_in_id: false, ...GAP_DEFAULTS },
  units: () => ({ cpu: "cores", memory: "GiB", gpu: "GPUs" }),
  stages: (input) =>
    attemptLogStages([folderStage(STAGE, input, () => READER)], {
      peers_advice: "In PBS the tasks of a job array are peers.",
      usage_advice: "The records have no resources_used.cput.",
      countsIds: true,
    }),
  jobs: attemptLogJobs([STAGE.name], {
    merged: [sql.temporary("distinct_attempts"), ...merging()],
    facts: sql.view("job_facts"),
    reuseH: 1,
  }),
  init: {
    byLines: ([line]) =>
      /^\d\d\/\d\d\/\d{4} [\d:]{8};\w;/.test(line!)
        ? { what: "the accounting of PBS or Torque", settings: { time_zone: localZone("Where days begin.") } }
        : undefined,
    files,
    pipeline: "pbs",
  },
};
