import { expect } from "vitest";
import { datasetsOf } from "#dist/runner/datasets.js";
import { readStage } from "#dist/runner/work.js";
import { withDatabase } from "#dist/tables/database.js";
import { runPipeline } from "./tracecast.js";

/** Runs one stage that reads raw files, and queries its datasets. Most of a format can be tested without the rest. */
export async function ingested(pipeline, stage, source, sql, set = {}) {
  const { out, stderr } = await runPipeline(pipeline, source, { select: stage, set });
  const views = datasetsOf(readStage(out, stage));
  const found = await withDatabase({ views }, async (db) => (await db.runAndReadAll(sql)).getRowsJS());
  const rows = JSON.parse(
    JSON.stringify(found, (_, value) => (typeof value === "bigint" ? Number(value) : value)),
  );
  return { rows, notices: stderr };
}

export const badInput = (message) => ({ fault: "input", message: expect.stringMatching(message) });
