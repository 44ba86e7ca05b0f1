import { resolve } from "node:path";
import { TracecastError } from "../errors.js";
import { behindMessage } from "../runner/lineage.js";
import { readCurrentBuild, settingsOf } from "../runner/manifest.js";
import { checkFormat } from "../runner/output-folder.js";
import type { Behind } from "../runner/stage.js";
import { suggestion } from "../suggest.js";
import { tablesRead } from "../tables/named-inputs.js";
import { publishedTables } from "../tables/published.js";
import { type Settings, settingsSchema } from "./settings.js";

export interface Output {
  /** Each table's Parquet files. */
  views: Record<string, string[]>;
  behind: Behind;
  /** Of the run that published a table. Missing if the folder holds only a copy of the tables. */
  settingsOf(table: string): Settings | undefined;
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
  const build = readCurrentBuild(out);
  return {
    views,
    behind: build?.behind ?? {},
    // An older release did not have every setting.
    settingsOf: (table) => build && settingsSchema.parse(settingsOf(build, table)),
  };
}

/** What to tell someone who reads these tables, for each that is behind its inputs. */
export function behindWarnings({ behind }: Pick<Output, "behind">, tables: string[]): string[] {
  return Object.entries(behind).flatMap(([name, how]) =>
    tables.includes(name) ? behindMessage(name, how) : [],
  );
}

/** The same for the tables that a user's SQL reads. */
export async function queryWarnings(output: Output, sql: string): Promise<string[]> {
  if (Object.keys(output.behind).length === 0) return [];
  return behindWarnings(
    output,
    (await tablesRead(sql)).filter((name) => Object.hasOwn(output.views, name)),
  );
}
