// The formats that have a row for each run of a task, where Google's has one for each event.

import type { Json, Stage } from "../runner/stage.js";
import { findAlibabaTable, noAlibabaTable } from "../sources/alibaba-2018.js";
import { FILE_KINDS } from "../sources/file-kinds.js";
import { type FoundFile, findFiles, noFiles } from "../sources/find-files.js";
import { alibabaUnit } from "./alibaba-unit.js";
import { type FileWork, tableUnit, textUnit } from "./file-units.js";
import type { RunLogFormat } from "./formats.js";
import { labelStages } from "./label-stages.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { type FileUnit, sourceStage } from "./source-stage.js";
import { sqlStage } from "./sql-stage.js";
import { ROW_KINDS } from "./store/row-kinds.js";

interface RunLog {
  /** The stages that write `listed_runs`, and whatever else `standing` reads. */
  ingests(pipeline: Pipeline): Stage[];
  /** The query under `sql/` that makes `standing_runs`, if not the one that merges overlapping dumps. */
  standing?: string;
  /** What to do about an input without peers, and one without usage. */
  peers_advice: string;
  usage_advice: string;
}

const runs = (...names: string[]): string[] => names.map((name) => `runs/${name}.sql`);
const FILE_SQL = runs("listed_runs", "file_jobs", "file_totals");
const ALIBABA = "sources/alibaba-2018";

const RUN_LOGS: Record<RunLogFormat, RunLog> = {
  slurm: {
    ingests: eachFile("slurm", "sacct", (file, work, settings) => {
      const { columns = null, separator = "|", cluster_in_id = false } = settings.source;
      const own = {
        "source.columns": columns,
        "source.separator": separator,
        "source.cluster_in_id": cluster_in_id,
      };
      return textUnit(file, "slurm", work(own), settings);
    }),
    peers_advice: "In Slurm the tasks of a job array are peers.",
    usage_advice: "Add TotalCPU to sacct --format, and leave out --allocations.",
  },
  swf: {
    ingests: eachFile("swf", "swf", (file, work, settings, isInFolder) =>
      textUnit(
        file,
        "swf",
        work({ "source.peers": settings.source.peers ?? [], is_in_folder: isInFolder }),
        settings,
      ),
    ),
    peers_advice:
      "source.peers groups a day's jobs by fields that the log knows, such as [user, processors].",
    usage_advice: "The log has no CPU times.",
  },
  "task-table": {
    ingests: eachFile("task-table", "task_table", (file, work, settings) =>
      tableUnit(
        file,
        ["tasks"],
        work({ "source.memory_unit": settings.source.memory_unit ?? null }),
        settings,
      ),
    ),
    peers_advice: "Rows with the same job are peers.",
    usage_advice: "Add the column cpu_used.",
  },
  "alibaba-2018": {
    ingests: alibabaStages,
    standing: `${ALIBABA}/standing_runs.sql`,
    peers_advice: "The instances of a task are peers.",
    usage_advice: "Only finished instances have usage.",
  },
};

/** From raw files to labelled tasks, with the tables that describe the input itself. */
export function runLogStages(format: RunLogFormat, pipeline: Pipeline): Stage[] {
  const { ingests, standing = "runs/standing_runs.sql", ...advice } = RUN_LOGS[format];
  const stages = ingests(pipeline);
  const files = stages.map(({ name }) => name);
  const { max_gap_h = 20 } = pipeline.settings.source;
  return [
    ...stages,
    sqlStage({
      sql: runs("source_files"),
      needs: files,
      checks: { key: ["source_table", "file"], refusals: "run_span", notices: "run_files", settings: advice },
    }),
    sqlStage({
      sql: runs("coverage"),
      needs: ["source_files"],
      settings: { source: { max_gap_h } },
      checks: { key: ["starts_at"], notices: "run_holes" },
    }),
    ...labelStages(pipeline.settings, {
      files,
      tasks: {
        sql: [
          ...runs("batch_listed"),
          standing,
          ...runs("attempts", "submits", "corrections", "job_runs", "tasks"),
        ],
        needs: files,
        checks: { refusals: "shared_job_ids" },
      },
      lives: { sql: "runs/job_lives.sql", needs: [] },
      submits: "tasks",
    }),
  ];
}

type UnitMaker = (
  file: FoundFile,
  work: (variables: Record<string, Json>) => FileWork,
  settings: Settings,
  isInFolder: boolean,
) => FileUnit;

function eachFile(kind: keyof typeof FILE_KINDS, table: string, unitOf: UnitMaker): RunLog["ingests"] {
  const work = (variables: Record<string, Json>): FileWork => ({
    sql: FILE_SQL,
    variables: { table, ...variables },
  });
  return ({ source, out, settings }) => {
    const files = findFiles(source, FILE_KINDS[kind], out);
    const whenEmpty = (): never => {
      throw noFiles(source, FILE_KINDS[kind]);
    };
    const units = (): FileUnit[] => files.map((file) => unitOf(file, work, settings, file.path !== source));
    return [
      sourceStage({ name: `ingest_${table}`, kind: ROW_KINDS.runs, files: units, whenEmpty }, settings),
    ];
  };
}

function alibabaStages({ source, settings }: Pipeline): Stage[] {
  const own = (table: string, ...names: string[]): string[] => [
    `${ALIBABA}/macros.sql`,
    ...["read", ...names].map((name) => `${ALIBABA}/${table}/${name}.sql`),
  ];
  const tables = [
    ["batch_task", [...own("batch_task", "samples"), ...FILE_SQL]],
    ["batch_instance", own("batch_instance", "instances", "file_jobs", "file_totals")],
  ] as const;
  return tables.map(([table, sql]) => {
    const path = findAlibabaTable(source, table);
    const unit = alibabaUnit(table, path, [...sql], settings);
    const whenEmpty = (): FileUnit => {
      if (table === "batch_task") throw noAlibabaTable(source, table);
      const notice = "The source has no batch_instance: requests are counted, and no task is labelled.";
      return { ...unit, settings: { ...unit.settings, notice } };
    };
    const kind = table === "batch_task" ? ROW_KINDS.runs : ROW_KINDS.instances;
    return sourceStage(
      { name: `ingest_${table}`, kind, files: () => (path ? [unit] : []), whenEmpty },
      settings,
    );
  });
}
