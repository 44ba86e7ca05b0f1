import { resolve } from "node:path";
import { TracecastError } from "../errors.js";
import { behindMessage } from "../runner/lineage.js";
import { type Build, readBuild, readCurrentBuild, settingsOf, type TableEntry } from "../runner/manifest.js";
import { checkFormat } from "../runner/output-folder.js";
import type { Behind } from "../runner/stage.js";
import { suggestion } from "../suggest.js";
import { tablesRead } from "../tables/named-inputs.js";
import { publishedTables } from "../tables/published.js";
import { type Settings, settingsSchema } from "./settings.js";

export interface Output {
  /** Each table's Parquet files. */
  views: Record<string, string[]>;
  /** By table. */
  behind: Behind;
  entries: Record<string, TableEntry>;
  /** Missing if the folder holds only a copy of the tables. */
  build?: Build;
  /** Of the run that published a table. */
  settingsOf(table: string): Settings | undefined;
}

/** What an output folder has published. It has to include the `needed` tables. */
export function openOutput(out: string, ...needed: string[]): Output {
  checkFormat(out);
  const views = publishedTables(resolve(out));
  // That of these files, though a run may have published another since.
  const [file] = Object.values(views).flat();
  const build = (file && readBuild(resolve(file, "../../.."))) || readCurrentBuild(out);
  const entries = build?.tables ?? {};
  const names = Object.keys(views);
  const missing = needed.find((name) => !names.includes(name));
  if (missing !== undefined) {
    throw new TracecastError(
      "usage",
      `${out} has no table "${missing}".${suggestion(missing, names)} It has ${resultsIn({ views, entries }).join(", ")}, and the intermediate ones that tracecast tables --all lists.`,
    );
  }
  const stagesOf = (table: string): string[] => entries[table]?.stages ?? [table];
  const behind = names.flatMap((table) => {
    const stage = stagesOf(table).find((name) => Object.hasOwn(build?.behind ?? {}, name));
    return stage ? [[table, build!.behind[stage]!]] : [];
  });
  return {
    views,
    entries,
    build,
    behind: Object.fromEntries(behind),
    // An older release did not have every setting.
    settingsOf: (table) => build && settingsSchema.parse(settingsOf(build, stagesOf(table)[0]!)),
  };
}

/** The tables that are not intermediate. */
export const resultsIn = ({ views, entries }: Pick<Output, "views" | "entries">): string[] =>
  Object.keys(views).filter((name) => !entries[name]?.intermediate);

/** The views that a user's SQL needs: those that it names, or all if it may look at the catalogue. */
export function viewsFor({ views }: Output, sql: string): Output["views"] {
  if (
    /\b(show|pragma|duckdb_\w+|information_schema|sqlite_\w+|pg_\w+|query(_table)?|export|copy)\b/i.test(sql)
  )
    return views;
  const words = sql.toLowerCase();
  return Object.fromEntries(Object.entries(views).filter(([name]) => words.includes(name.toLowerCase())));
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
