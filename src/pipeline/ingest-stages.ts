import type { Stage, Unit } from "../runner/stage.js";
import { findGoogleTables } from "../sources/google-2011.js";
import type { SourceTable } from "../sources/source-table.js";
import type { Pipeline } from "./load-pipeline.js";
import type { Settings } from "./settings.js";
import { auditUnit, sqlStage } from "./sql-stage.js";

/** From raw files to canonical datasets, with the tables that describe the input itself. */
export function ingestStages({ source, settings }: Pipeline): Stage[] {
  const ingests = findGoogleTables(source).map(
    (table): Stage => ({
      name: `ingest_${table.name}`,
      needs: [],
      isTable: false,
      plan: () => ingestUnits(settings, table),
      audit: table.notices ? auditUnit(table.name, { notices: table.notices }) : undefined,
    }),
  );
  return [
    ...ingests,
    sqlStage({
      sql: ["trace/source_files.sql"],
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

function ingestUnits(
  { source, machines }: Settings,
  { name: table, datasets, files, whenAbsent }: SourceTable,
): Unit[] {
  const task = "pipeline/tasks/ingest.js";
  const folder = `sources/${source.format}`;
  const shared = {
    table,
    ...(datasets.includes("machine_parts") && { "machines.bucket_s": machines.bucket_s }),
  };
  const queries = {
    macros: `${folder}/macros.sql`,
    read: `${folder}/${table}/read.sql`,
    malformed: "sources/malformed.sql",
    file_totals: `${folder}/file_totals.sql`,
    ...Object.fromEntries(datasets.map((name) => [name, `${folder}/${table}/${name}.sql`])),
  };
  if (files.length === 0) {
    const notice = `The source has no ${table}: ${whenAbsent}.`;
    return [{ key: `no ${table}`, task, queries, settings: { ...shared, notice } }];
  }
  return files.map(({ name, part, path }) => ({
    key: name,
    task,
    queries,
    settings: { ...shared, file: name, part },
    source: path,
  }));
}
