import { statSync } from "node:fs";
import { whole } from "../figures.js";
import { requestUnits } from "../formats/list.js";
import { describeTable } from "../pipeline/catalogue.js";
import { behindWarnings, openOutput } from "../pipeline/output.js";
import { type Database, readRows, withDatabase } from "../tables/database.js";
import { quotedIdentifier } from "../tables/duckdb.js";
import { command, OUT } from "./command.js";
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

export const tablesCommand = command(
  "tables [name]",
  "List the published tables, or describe one",
  (yargs) =>
    yargs
      .positional("name", { type: "string", describe: "A table" })
      .options(OUT)
      .example("$0 tables --out /srv/tracecast/out", "")
      .example("$0 tables task_labels", ""),
  async ({ name, out }) => {
    const output = openOutput(out, ...(name === undefined ? [] : [name]));
    const { views, behind } = output;
    const lines = await withDatabase({ views }, async (db) => {
      if (name === undefined) {
        const rows: string[][] = [];
        for (const [table, files] of Object.entries(views)) {
          const facts = await factsOf(db, table, files);
          const state = Object.hasOwn(behind, table)
            ? ` (behind its inputs: --select ${behind[table]!.select})`
            : "";
          rows.push([
            table,
            facts.rows,
            facts.written,
            facts.newest,
            plain(describeTable(table)?.grain) + state,
          ]);
        }
        return formatTable(["table", "rows", "written (UTC)", "newest row (UTC)", "one row per"], rows);
      }
      const settings = output.settingsOf(name);
      const described = describeTable(name, settings && requestUnits(settings.source));
      const { rows, written, newest } = await factsOf(db, name, views[name]!);
      const columns = await readRows<{ column_name: string; column_type: string }>(
        db,
        `DESCRIBE ${quotedIdentifier(name)}`,
      );
      return [
        `${name}: one row per ${plain(described?.grain)}.`,
        `${rows} rows, written ${written} UTC.${newest === "-" ? "" : ` The newest ${described!.time} is ${newest} UTC.`}`,
        ...behindWarnings(output, [name]),
        "",
        ...formatTable(
          ["column", "type", "unit", "meaning"],
          columns.map(({ column_name, column_type }) => {
            const column = described?.columns[column_name];
            return [
              column_name,
              column_type.replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ"),
              column?.unit ?? "",
              plain(column?.meaning),
            ];
          }),
        ),
      ];
    });
    console.log(lines.join("\n"));
  },
);
