import { statSync } from "node:fs";
import { printable, whole } from "../figures.js";
import { requestUnits } from "../formats/list.js";
import { describeColumn, describeTable } from "../pipeline/catalogue.js";
import { behindWarnings, type Output, openOutput, resultsIn } from "../pipeline/output.js";
import { type Database, readRows, withDatabase } from "../tables/database.js";
import { quotedIdentifier } from "../tables/duckdb.js";
import { command, flag, OUT } from "./command.js";
import { formatTable } from "./terminal.js";

interface Facts {
  rows: string;
  /** When its newest file was written, and the newest time in it. */
  written: string;
  newest: string;
}

const minuteOf = (time: Date | null): string => time?.toISOString().slice(0, 16).replace("T", " ") ?? "-";
const plain = (text = ""): string => text.replaceAll("`", "");

async function factsOf(db: Database, table: string, files: string[]): Promise<Facts> {
  const time = describeTable(table)?.time;
  const [found] = await readRows<{ rows: number; newest: Date | null }>(
    db,
    `SELECT count(*)::DOUBLE AS rows, ${time ? `max(${time})` : "NULL"} AS newest FROM ${quotedIdentifier(table)}`,
  );
  const written = new Date(Math.max(...files.map((file) => statSync(file).mtimeMs)));
  return { rows: whole(found!.rows), written: minuteOf(written), newest: minuteOf(found!.newest) };
}

async function listing(db: Database, output: Output, tables: string[]): Promise<string[]> {
  const { views, behind, entries } = output;
  const [results, intermediates]: [string[][], string[][]] = [[], []];
  for (const table of tables) {
    const { rows, written, newest } = await factsOf(db, table, views[table]!);
    const { intermediate, grain = describeTable(table)?.grain, about = "", stages } = entries[table] ?? {};
    const state = Object.hasOwn(behind, table)
      ? ` (behind its inputs: --select ${behind[table]!.select})`
      : "";
    const purpose = plain(about.split(/(?<=\.) (?=[A-Z`])/)[0]);
    if (intermediate)
      intermediates.push([
        table,
        rows,
        "intermediate",
        stages!.length > 1 ? `${stages!.length} stages` : stages![0]!,
        purpose + state,
      ]);
    else results.push([table, rows, written, newest, (plain(grain) || (purpose && `(${purpose})`)) + state]);
  }
  const count = Object.keys(views).length - results.length;
  const caveat = `${count} intermediate tables, whose columns may change between releases`;
  return [
    ...formatTable(["table", "rows", "written (UTC)", "newest row (UTC)", "one row per"], results),
    ...(count === 0 ? [] : ["", intermediates.length > 0 ? `And ${caveat}:` : `--all adds ${caveat}.`]),
    ...(intermediates.length > 0
      ? formatTable(["table", "rows", "kind", "stage", "holds"], intermediates)
      : []),
  ];
}

async function description(db: Database, output: Output, name: string): Promise<string[]> {
  const settings = output.settingsOf(name);
  const units = settings && requestUnits(settings.source);
  const described = describeTable(name, units);
  const { intermediate, grain = described?.grain, about, stages } = output.entries[name] ?? {};
  const { rows, written, newest } = await factsOf(db, name, output.views[name]!);
  const columns = await readRows<{ column_name: string; column_type: string }>(
    db,
    `DESCRIBE ${quotedIdentifier(name)}`,
  );
  const lines = [
    grain ? `${name}: one row per ${plain(grain)}.` : `${name}:`,
    ...(about ? [plain(about)] : []),
    ...(intermediate
      ? [`Intermediate, so its columns may change between releases. Written by ${stages!.join(", ")}.`]
      : []),
    `${rows} rows, written ${written} UTC.${newest === "-" ? "" : ` The newest ${described!.time} is ${newest} UTC.`}`,
    ...behindWarnings(output, [name]),
  ];
  return [
    ...lines.map(printable),
    "",
    ...formatTable(
      ["column", "type", "unit", "meaning"],
      columns.map(({ column_name, column_type }) => {
        const column = intermediate
          ? describeColumn(name, column_name, units)
          : described?.columns[column_name];
        return [
          column_name,
          column_type
            .replaceAll("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")
            .replace(/^STRUCT\(.*\)/s, "STRUCT"),
          column?.unit ?? "",
          plain(column?.meaning),
        ];
      }),
    ),
  ];
}

export const tablesCommand = command(
  "tables [name]",
  "List the published tables, or describe one",
  (yargs) =>
    yargs
      .positional("name", { type: "string", describe: "A table" })
      .options({ ...OUT, all: flag("Also list the intermediate tables") })
      .example("$0 tables --out /srv/tracecast/out", "")
      .example("$0 tables task_labels", ""),
  async ({ name, out, all }) => {
    const output = openOutput(out, ...(name === undefined ? [] : [name]));
    const tables = name !== undefined ? [name] : all ? Object.keys(output.views) : resultsIn(output);
    const views = Object.fromEntries(tables.map((table) => [table, output.views[table]!]));
    const lines = await withDatabase({ views }, (db) =>
      name === undefined ? listing(db, output, tables) : description(db, output, name),
    );
    console.log(lines.join("\n"));
  },
);
