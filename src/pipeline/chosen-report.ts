// `tracecast report`: a report of an output folder with chosen machines, series or jobs in full detail.

import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { messageOf, TracecastError } from "../errors.js";
import { requestUnits } from "../formats/list.js";
import { withBehindBanner } from "../report/behind-banner.js";
import type { ReportFacts } from "../report/context.js";
import { renderReport } from "../report/report.js";
import { factsOf } from "../report/report-stage.js";
import { lastRecord } from "../runner/run-record.js";
import { type Database, readRows, readSql, setVariables, withDatabase } from "../tables/database.js";
import { openOutput } from "./output.js";

const MARK = "<!-- Written by tracecast report. -->\n";
const LISTS = {
  machine: ["machine_usage", "machine_id"],
  series: ["series_index", "unique_id"],
  job: ["jobs", "job_id"],
} as const;

async function requireKnown(
  db: Database,
  out: string,
  tables: string[],
  chosen: ReportFacts["chosen"],
): Promise<void> {
  for (const [kind, [table, column]] of Object.entries(LISTS)) {
    const names = chosen[kind as keyof typeof LISTS];
    if (names.length === 0) continue;
    await setVariables(db, { table, column, names });
    const [unknown] = tables.includes(table)
      ? await readRows<{ name: string }>(db, readSql(db, "pipeline/unknown_names.sql"))
      : [{ name: names[0] }];
    if (unknown)
      throw new TracecastError(
        "usage",
        `${out} has no ${kind} "${unknown.name}". The column ${column} of ${table} has them.`,
      );
  }
}

export async function writeChosenReport(
  out: string,
  file: string,
  chosen: ReportFacts["chosen"],
): Promise<void> {
  const { views, settingsOf, build } = openOutput(out);
  const [settings, record] = [settingsOf("alerts"), lastRecord(out)];
  if (!settings || !record || !views.input_size)
    throw new TracecastError(
      "usage",
      `${out} lacks the results of a whole run of this release. Run its pipeline first.`,
    );
  if (existsSync(file) && !(statSync(file).isFile() && readFileSync(file, "utf8").endsWith(MARK)))
    throw new TracecastError(
      "usage",
      `${file} exists, and this command did not write it. Choose another --file.`,
    );
  const facts = {
    ...factsOf({ source: record.source!, settings, units: requestUnits(settings.source) }),
    chosen,
  };
  const stages = record.stages.map(({ status, elapsed_s, rows, ...stage }) => ({
    ...stage,
    rows: rows ?? 0,
    elapsedMs: status === "ran" ? 1000 * elapsed_s! : null,
  }));
  const page = await withDatabase({ views, variables: { time_zone: facts.time_zone } }, async (db) => {
    await requireKnown(db, out, Object.keys(views), chosen);
    return renderReport(db, Object.keys(views), facts, stages);
  });
  try {
    // It names users and jobs, so it is no more open than the folder.
    writeFileSync(file, withBehindBanner(page, build!.behind) + MARK, { mode: statSync(out).mode & 0o666 });
  } catch (error) {
    throw new TracecastError("usage", `Cannot write ${file}: ${messageOf(error)}.`);
  }
}
