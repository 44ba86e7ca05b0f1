import { writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { messageOf, TracecastError } from "../errors.js";
import type { Preview } from "../formats/format.js";
import { loadPipeline } from "../pipeline/load-pipeline.js";
import { draftPipeline } from "./draft.js";
import { previewOf } from "./preview.js";
import { recognise, type Source } from "./recognise.js";

/** Writes a pipeline for the files at `path` to `file`, after trying it on the first of them. */
export async function initPipeline(
  path: string,
  file: string,
  force: boolean,
): Promise<Source & { preview: Preview }> {
  const [source, folder] = [resolve(path), dirname(resolve(file))];
  const recognised = await recognise(source, join(folder, "out"));
  const { format, files = [], tried = [] } = recognised;
  const isOneFile = !format.jobs && !format.usage;
  if (isOneFile && files.length > 1) {
    throw new TracecastError(
      "input",
      `${source} holds several files, and series come from one. Name that file.`,
    );
  }
  const named = isOneFile ? files[0]!.path : source;
  const near = relative(folder, named) || ".";
  const write = (flag: string, preview?: Preview): void =>
    writeFileSync(file, draftPipeline(recognised, near.startsWith("..") ? named : near, preview), { flag });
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

  const preview = await previewOf(
    loadPipeline(file, { source: files[0]?.path }),
    files[0] ? [files[0].path] : tried,
  );
  // The first of several files says nothing of how long they all are.
  write("w", files.length > 1 ? { ...preview, is_short: false } : preview);
  return { ...recognised, preview };
}
