import { join } from "node:path";
import { messageOf } from "../../errors.js";
import type { Task } from "../../runner/stage.js";
import { unreadable } from "../../sources/open-file.js";
import { runReader } from "../../sources/reader.js";
import { MOST_ERRORS } from "../../sources/rejects.js";
import { TEXT_FORMATS, type TextFormat } from "../../sources/text-formats.js";
import { unpack } from "../../sources/unpack.js";
import { literalPattern, setVariables } from "../../tables/database.js";
import { withUnitDatabase, writeDatasets } from "./unit-database.js";

/** Reads one file of a format whose SQL takes the text apart, and writes the datasets made of its `samples`. */
export const perform: Task = async (assignment) => {
  const { queries, settings, limits } = assignment.unit;
  const [source, file] = [assignment.unit.source!, join(assignment.scratch, "raw")];
  const reader = TEXT_FORMATS[settings.format as TextFormat];
  const hasLines = reader.setup.includes("read_lines");
  const sourceDigest = await unpack(source, file, { maxGb: limits!.unpacked_gb!, hasLines });

  // One thread numbers the rows in order.
  return withUnitDatabase({ ...assignment, threads: 1 }, async (db) => {
    await setVariables(db, { path: literalPattern(file), most_errors: MOST_ERRORS });
    const { rows, notices } = await runReader(db, reader, {
      source,
      text: hasLines ? { file, linesAbove: 0 } : undefined,
      rowsIn: hasLines ? "lines" : "samples",
      maxRejects: limits!.max_reject_share!,
      isKept: true,
    }).catch((error: unknown) => {
      throw messageOf(error).startsWith("Invalid Input Error") ? unreadable({ source, file }, error) : error;
    });
    return {
      sourceDigest,
      notices,
      rows: { source: rows, ...(await writeDatasets(db, queries, assignment)) },
    };
  });
};
