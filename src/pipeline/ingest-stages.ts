import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Finished, Remarks, Stage } from "../runner/stage.js";
import { parseChecksumList } from "../sources/checksum-list.js";
import { findGoogleTables, noParts } from "../sources/google-2011.js";
import type { SourceTable } from "../sources/source-table.js";
import type { JobInput } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import { type FileUnit, sourceStage } from "./source-stage.js";
import { auditUnit, queriesOf, sqlStage } from "./sql-stage.js";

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
  const ingests = findGoogleTables(pipeline.source).map((table) => tableStage(table, pipeline));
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

function tableStage(table: SourceTable, { source, settings }: Pipeline): Stage {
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
      shared: isUsage ? { "machines.bucket_s": settings.machines.bucket_s } : {},
      files: () =>
        files.map(({ name: file, part, path }) => ({
          ...common,
          key: file,
          name: `${name}/${file}`,
          settings: { table: name, file, part },
          source: path,
          needsThread: isUsage && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > THREAD_BYTES,
        })),
      whenEmpty(): FileUnit {
        if (!whenAbsent) throw noParts(source, name);
        const notice = `The source has no ${name}: ${whenAbsent}.`;
        return { ...common, key: `no ${name}`, name, settings: { table: name, notice } };
      },
      audit: notices ? auditUnit(name, { notices }) : undefined,
      inspect: (units) => compareWithList(source, name, units),
    },
    settings,
  );
}

/** A whole gzip file that differs from the list was changed on purpose or is another file, so it only gets a note. */
function compareWithList(folder: string, table: string, units: Finished[]): Remarks {
  const path = join(folder, "SHA256SUM");
  const listed = parseChecksumList(existsSync(path) ? readFileSync(path, "utf8") : "");
  const [first, ...others] = units.filter(
    ({ source }) => source && (listed.get(`${table}/${source.name}`) ?? source.digest) !== source.digest,
  );
  if (!first) return {};
  const more = others.length > 0 ? ` and ${others.length} more` : "";
  return { notices: [`${table}: not as SHA256SUM lists, though whole: ${first.source!.name}${more}.`] };
}
