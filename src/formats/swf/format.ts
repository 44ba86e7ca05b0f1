import { z } from "zod";
import { headLines } from "../../files/file-head.js";
import { findFiles } from "../../files/find-files.js";
import { queriesIn } from "../../tables/query.js";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "../attempt-logs.js";
import type { Format } from "../format.js";
import { encoding, max_gap_h, origin } from "../settings.js";
import { folderStage, INGEST, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";

const sql = queriesIn("formats/swf");
const files = { pattern: /\.swf(\.gz)?$/i, wanted: "a .swf or .swf.gz file" };
const STAGE = { name: "ingest_swf", kind: ROW_KINDS.attempts, files };
const queries = [
  reading.macros("read_fields"),
  reading.temporary("read_lines", "lines"),
  sql.macros("layout"),
  sql.refusal("refusals"),
  sql.temporary("read", "parsed_rows"),
  sql.notice("notices"),
  ...FILE_QUERIES,
];
const TRAITS = ["user", "group", "executable", "queue", "partition", "processors", "requested_time"];

export const swf: Format = {
  name: "swf",
  settings: { peers: z.array(z.enum(TRAITS)), origin, encoding, max_gap_h },
  defaults: { peers: [], ...GAP_DEFAULTS },
  // The header's `TimeZone`, an offset, is unreliable and knows no summer time.
  timeZone: (source, out) =>
    findFiles(source, files, out)
      .slice(0, 1)
      .flatMap(({ path }) => headLines(path))
      .flatMap((line) => /^\s*;\s*TimeZoneString\s*:\s*(\S+)/i.exec(line)?.[1] ?? [])[0],
  units: () => ({ cpu: "processors", memory: "GiB" }),
  stages(input) {
    const ingest = folderStage(STAGE, input, ({ path }) => ({
      task: INGEST,
      queries,
      settings: { opened_as: "lines", table: "swf", is_in_folder: path !== input.source },
    }));
    return attemptLogStages([ingest], {
      peers_advice:
        "source.peers groups a day's jobs by fields that the log knows, such as [user, processors].",
      usage_advice: "The log has no CPU times.",
    });
  },
  jobs: attemptLogJobs([STAGE.name]),
  init: {
    byLines: (lines) =>
      lines.some((line) => /^\s*(-?[\d.]+\s+){17}-?[\d.]+\s*$/.test(line))
        ? { what: "a log in the Standard Workload Format" }
        : undefined,
    files,
    pipeline: "swf",
  },
};
