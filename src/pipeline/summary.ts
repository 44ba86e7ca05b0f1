import { existsSync } from "node:fs";
import { join } from "node:path";
import { NO_MASK, readMask } from "../alerts/pseudonyms.js";
import { readerOf } from "../report/context.js";
import { readSummary, type Summary } from "../report/summary.js";
import { readCurrentBuild } from "../runner/manifest.js";
import { withDatabase } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import type { Pipeline } from "./load-pipeline.js";

export interface RunSummary extends Summary {
  stages: string[];
  tables: string[];
  /** Those of them, and the report, that a selection left behind their inputs. */
  behind: string[];
}

/** The headline figures of the stages that a run covered, read from the published tables. */
export async function summariseRun(
  { out, settings }: Pipeline,
  stages: string[],
): Promise<RunSummary | undefined> {
  const { tables = {}, behind = {} } = readCurrentBuild(out) ?? {};
  const isResult = (name: string): boolean => !tables[name]?.intermediate;
  const views = existsSync(join(out, "tables")) ? publishedTables(out, isResult) : {};
  if (!stages.some((name) => name === "report" || name in views)) return undefined;
  const has = (tables: string[]): boolean =>
    stages.includes(tables[0]!) && tables.every((name) => name in views);
  const summary = await withDatabase({ views, variables: { time_zone: settings.time_zone } }, async (db) =>
    readSummary(readerOf(db, has, views.pseudonyms ? await readMask(db) : NO_MASK)),
  );
  return {
    ...summary,
    stages,
    tables: Object.keys(views),
    behind: Object.keys(behind).filter((name) => name === "report" || name in views),
  };
}
