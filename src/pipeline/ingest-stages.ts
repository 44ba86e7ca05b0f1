import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Stage } from "../runner/stage.js";
import { parseChecksumList } from "../sources/checksum-list.js";
import { findGoogleTables, noParts } from "../sources/google-2011.js";
import type { SourceTable } from "../sources/source-table.js";
import type { JobInput } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { type FileUnit, sourceStage } from "./source-stage.js";
import { auditUnit, queriesOf, sqlStage } from "./sql-stage.js";
import { ROW_KINDS } from "./store/row-kinds.js";

const SQL = "sources/google-2011";
/** A smaller file of usage is read sooner than a thread starts. */
const THREAD_BYTES = 10e6;

const [EVENTS, USAGE, JOB_EVENTS] = ["ingest_task_events", "ingest_task_usage", "ingest_job_events"];
export const GOOGLE_JOBS: JobInput = {
  files: [EVENTS, USAGE, JOB_EVENTS],
  tasks: { sql: ["labels/tasks.sql"], needs: [EVENTS, USAGE], checks: { notices: "tasks" } },
  lives: { sql: "labels/job_lives.sql", needs: [JOB_EVENTS] },
  submits: EVENTS,
};

/** From Google's raw files to canonical datasets, with the tables that describe the input itself. */
export function ingestStages(pipeline: Pipeline): Stage[] {
  const tables = findGoogleTables(pipeline.source);
  const list = join(pipeline.source, "SHA256SUM");
  const listed = parseChecksumList(existsSync(list) ? readFileSync(list, "utf8") : "");
  const ingests = tables.map((table) => tableStage(table, pipeline, list, listed));
  return [
    ...ingests,
    sqlStage({
      sql: ["trace/corrections.sql", "trace/source_files.sql"],
      needs: ingests.map((stage) => stage.name),
      checks: { key: ["source_table", "part"], notices: "source_files" },
    }),
    sqlStage({
      sql: ["trace/coverage.sql"],
      needs: ["source_files"],
      checks: { key: ["first_part"], refusals: "no_coverage" },
    }),
    sqlStage({
      sql: ["trace/machines.sql"],
      needs: ["ingest_machine_events"],
      checks: { key: ["machine_id"] },
    }),
  ];
}

/** `listed` has the digests that the file `list` gives. */
function tableStage(
  table: SourceTable,
  { source, settings }: Pipeline,
  list: string,
  listed: Map<string, string>,
): Stage {
  const { name, files, whenAbsent, notices } = table;
  const isUsage = name === "task_usage";
  const common = {
    task: `pipeline/tasks/${isUsage ? "ingest-numbers" : "ingest"}.js`,
    queries: queriesOf([
      `${SQL}/macros.sql`,
      `${SQL}/${name}/read.sql`,
      ...table.sql,
      `${SQL}/file_totals.sql`,
    ]),
  };
  return sourceStage(
    {
      name: `ingest_${name}`,
      kind: ROW_KINDS[name as keyof typeof ROW_KINDS],
      shared: isUsage ? { "machines.bucket_s": settings.machines.bucket_s } : {},
      files: () =>
        files.map(({ name: file, part, path }) => ({
          ...common,
          key: file,
          name: `${name}/${file}`,
          settings: { table: name, file, part },
          source: path,
          listed: listed.has(`${name}/${file}`)
            ? { digest: listed.get(`${name}/${file}`)!, list }
            : undefined,
          needsThread: isUsage && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > THREAD_BYTES,
        })),
      whenEmpty(): FileUnit {
        if (!whenAbsent) throw noParts(source, name);
        const notice = `The source has no ${name}: ${whenAbsent}.`;
        return { ...common, key: `no ${name}`, name, settings: { table: name, notice } };
      },
      audit: notices ? auditUnit(name, { notices }) : undefined,
    },
    settings,
  );
}
