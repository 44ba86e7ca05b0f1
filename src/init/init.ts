import { writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import { loadPipeline } from "../pipeline/load-pipeline.js";
import { findAlibabaTable } from "../sources/alibaba-2018.js";
import { draftPipeline } from "./draft.js";
import { firstLook, type Look } from "./first-look.js";
import { type Recognised, recognise } from "./recognise.js";

/** Writes a pipeline for the files at `path` to `file`, after trying it on the first of them. */
export async function initPipeline(
  path: string,
  file: string,
  force: boolean,
): Promise<Recognised & { look: Look }> {
  const [source, folder] = [resolve(path), dirname(resolve(file))];
  const recognised = await recognise(source, join(folder, "out"));
  const { format, files = [] } = recognised;
  if (format === "series" && files.length > 1) {
    throw new TracecastError(
      "input",
      `${source} holds several files, and series come from one. Name that file.`,
    );
  }
  const named = format === "series" ? files[0]!.path : source;
  const near = relative(folder, named) || ".";
  const write = (flag: string, look?: Look): void =>
    writeFileSync(file, draftPipeline(recognised, near.startsWith("..") ? named : near, look), { flag });
  try {
    write(force ? "w" : "wx");
  } catch (error) {
    const exists = (error as NodeJS.ErrnoException).code === "EEXIST";
    throw new TracecastError(
      "usage",
      exists
        ? `${file} exists. Name another with --file, or replace it with --force.`
        : `Cannot write ${file}: ${messageOf(error)}.`,
    );
  }

  const tables =
    format === "alibaba-2018" ? (["batch_task", "batch_instance"] as const) : (["machine_usage"] as const);
  const tried = files[0] ? [files[0].path] : tables.flatMap((table) => findAlibabaTable(source, table) ?? []);
  const look = await firstLook(loadPipeline(file, { source: files[0]?.path }), tried);
  // The first of several files says nothing of how long they all are.
  write("w", files.length > 1 ? { ...look, is_short: false } : look);
  return { ...recognised, look };
}
