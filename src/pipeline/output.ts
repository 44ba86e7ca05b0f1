import { resolve } from "node:path";
import { TracecastError } from "../errors.js";
import { checkFormat } from "../runner/output-folder.js";
import { readManifest } from "../runner/publish.js";
import { suggestion } from "../suggest.js";
import { publishedTables } from "../tables/published.js";
import type { Settings } from "./settings.js";

export interface Output {
  /** Each table's Parquet files. */
  views: Record<string, string[]>;
  /** Of the run that published them. Missing if the folder holds only a copy of the tables. */
  settings?: Settings;
}

/** What an output folder has published. It has to include the `needed` tables. */
export function openOutput(out: string, ...needed: string[]): Output {
  checkFormat(out);
  const views = publishedTables(resolve(out));
  const names = Object.keys(views);
  const missing = needed.find((name) => !names.includes(name));
  if (missing !== undefined) {
    throw new TracecastError(
      "usage",
      `${out} has no table "${missing}".${suggestion(missing, names)} It has ${names.join(", ")}.`,
    );
  }
  return { views, settings: readManifest(out)?.settings as Settings | undefined };
}
