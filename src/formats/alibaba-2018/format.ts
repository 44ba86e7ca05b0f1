import { headLines } from "../../files/file-head.js";
import type { Stage } from "../../runner/stage.js";
import { queriesIn } from "../../tables/query.js";
import { attemptLogJobs, attemptLogStages, FILE_QUERIES, GAP_DEFAULTS } from "../attempt-logs.js";
import type { Format, Input } from "../format.js";
import { type FileUnit, sourceStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { alibabaUnit, findAlibabaTable, holdsTable, noAlibabaTable } from "./files.js";

const sql = queriesIn("formats/alibaba-2018");
const TABLES = [
  { table: "batch_task", kind: ROW_KINDS.attempts, datasets: FILE_QUERIES },
  {
    table: "batch_instance",
    kind: ROW_KINDS.instances,
    datasets: ["instances", "file_jobs", "file_totals"].map((name) => sql.table(`batch_instance/${name}`)),
  },
] as const;

function ingests(input: Input): Stage[] {
  return TABLES.map(({ table, kind, datasets }) => {
    const path = findAlibabaTable(input.source, table);
    const queries = [sql.macros("macros"), sql.temporary(`${table}/read`, "parsed_rows"), ...datasets];
    const unit = alibabaUnit(table, path, queries, input);
    const whenEmpty = (): FileUnit => {
      if (table === "batch_task") throw noAlibabaTable(input.source, table);
      const notice = "The source has no batch_instance: requests are counted, and no task is labelled.";
      return { ...unit, settings: { ...unit.settings, notice } };
    };
    return sourceStage({ name: `ingest_${table}`, kind, files: path ? [unit] : [], whenEmpty }, input);
  });
}

/** The batch jobs of Alibaba's 2018 trace. */
export const alibaba2018: Format = {
  name: "alibaba-2018",
  defaults: GAP_DEFAULTS,
  units: () => ({ cpu: "cores", memory: "% of a machine" }),
  unpackedGb: 200,
  stages: (input) =>
    attemptLogStages(ingests(input), {
      peers_advice: "The instances of a task are peers.",
      usage_advice: "Only finished instances have usage.",
    }),
  jobs: attemptLogJobs(
    TABLES.map(({ table }) => `ingest_${table}`),
    { merged: [sql.macros("macros"), sql.view("merged_attempts")] },
  ),
  init: {
    bySource(source) {
      if (!holdsTable(source, "batch_task", "batch_instance")) return undefined;
      const what = "the batch jobs of Alibaba's 2018 trace";
      const tried = TABLES.flatMap(({ table }) => findAlibabaTable(source, table) ?? []);
      const [first = ""] = headLines(tried[0]!);
      // A user's own table may have that name, and has a header.
      if (/^\D+$/.test(first)) return undefined;
      return /^(-?\d+,){5}[^,]*,[^,]*,[^,]*$/.test(first)
        ? {
            what,
            lacks:
              "has the 8 columns of Alibaba's 2017 layout, which is not read. As a table of tasks it needs --format task-table and --set source.header=…",
          }
        : { what, tried };
    },
    pipeline: "alibaba-2018",
  },
};
