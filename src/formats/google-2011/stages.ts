import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseChecksumList } from "../../files/checksum-list.js";
import type { Stage } from "../../runner/stage.js";
import { auditUnit, sqlStage } from "../../stages/sql-stage.js";
import type { Input } from "../format.js";
import { type FileUnit, INGEST, sourceStage } from "../source-stage.js";
import { findGoogleTables, noParts, type SourceTable, sql } from "./parts.js";

/** A smaller file of usage is read sooner than a thread starts. */
const THREAD_BYTES = 10e6;

/** From Google's raw files to their datasets, with the tables that describe the input itself. */
export function googleStages(input: Input): Stage[] {
  const tables = findGoogleTables(input.source);
  const list = join(input.source, "SHA256SUM");
  const listed = parseChecksumList(existsSync(list) ? readFileSync(list, "utf8") : "");
  const ingests = tables.map((table) => tableStage(table, input, list, listed));
  return [
    ...ingests,
    sqlStage({
      queries: [sql.table("corrections"), sql.table("source_files")],
      needs: ingests.map((stage) => stage.name),
      key: ["source_table", "part"],
      checks: [sql.notice("checks/source_files")],
    }),
    sqlStage({
      name: "coverage",
      queries: [sql.table("coverage"), sql.table("unclear_hours")],
      needs: ["source_files"],
      key: ["first_part"],
      checks: [sql.refusal("checks/no_coverage")],
    }),
    sqlStage({ queries: [sql.table("machines")], needs: ["ingest_machine_events"], key: ["machine_id"] }),
  ];
}

/** `listed` has the digests that the file `list` gives. */
function tableStage(table: SourceTable, input: Input, list: string, listed: Map<string, string>): Stage {
  const { name, kind, numbers = [], datasets, whenAbsent, checks } = table;
  const common = {
    task: numbers.length > 0 ? "formats/google-2011/ingest-usage.js" : INGEST,
    queries: [
      sql.macros("macros"),
      ...numbers,
      sql.temporary(`${name}/read`, "parsed_rows"),
      ...datasets,
      sql.table("file_totals"),
    ],
  };
  const settings = { opened_as: "csv", table: name };
  const files = table.files.map(({ name: file, part, path }) => {
    const digest = listed.get(`${name}/${file}`);
    return {
      ...common,
      key: file,
      name: `${name}/${file}`,
      settings: { ...settings, file, part },
      source: path,
      listed: digest === undefined ? undefined : { digest, list },
      needsThread:
        numbers.length > 0 && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > THREAD_BYTES,
    };
  });
  function whenEmpty(): FileUnit {
    if (!whenAbsent) throw noParts(input.source, name);
    const notice = `The source has no ${name}: ${whenAbsent}.`;
    return { ...common, key: `no ${name}`, name, settings: { ...settings, file: null, part: null, notice } };
  }
  return sourceStage(
    {
      name: `ingest_${name}`,
      kind,
      files,
      queries: common.queries,
      whenEmpty,
      audit: auditUnit(name, { checks }),
    },
    input,
  );
}
