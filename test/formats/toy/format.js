// A made-up log, with a line for each attempt: TOY job task owner start seconds cores

import { fileURLToPath } from "node:url";
import { z } from "zod";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "#dist/formats/attempt-logs.js";
import { FORMATS } from "#dist/formats/list.js";
import { folderStage, INGEST, reading } from "#dist/formats/source-stage.js";
import { ROW_KINDS } from "#dist/formats/store/row-kinds.js";
import { queriesIn } from "#dist/tables/query.js";

const sql = queriesIn(fileURLToPath(new URL(".", import.meta.url)));
const files = { pattern: /\.toy$/, wanted: "a .toy file" };
const STAGE = { name: "ingest_toy", kind: ROW_KINDS.attempts, files };
const READER = {
  task: INGEST,
  queries: [reading.temporary("read_lines", "lines"), sql.temporary("read", "parsed_rows"), ...FILE_QUERIES],
  settings: { opened_as: "lines", table: "toy" },
};
const ADVICE = { peers_advice: "Lines of one job are peers.", usage_advice: "The log has no usage." };

FORMATS.push({
  name: "toy",
  settings: { threads: z.int() },
  defaults: { threads: 1, ...GAP_DEFAULTS },
  units: () => ({ cpu: "toy cores" }),
  stages: (input) => attemptLogStages([folderStage(STAGE, input, () => READER)], ADVICE),
  jobs: attemptLogJobs([STAGE.name]),
  init: { byLines: ([line]) => (line.startsWith("TOY ") ? { what: "a toy log" } : undefined), files },
});
