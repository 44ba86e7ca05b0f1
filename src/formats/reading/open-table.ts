import { TracecastError } from "../../errors.js";
import type { Task, Unit } from "../../runner/unit.js";
import type { Explain } from "../../stages/script.js";
import { type Database, readRows, setVariables } from "../../tables/database.js";
import { explainIngest } from "./explain.js";
import { ingest } from "./ingest.js";
import type { Layout } from "./layout.js";
import { expectation, isHeaderOf, type Mapping, requireColumns } from "./match-columns.js";
import { type OpenFile, openFile, sqlOf } from "./open-file.js";
import type { Opened, Opener } from "./opening.js";
import { rowFilter, type Selection, selectCells, selectColumns, type UserTable } from "./select-fields.js";

type Chooser = (names: string[], mapping: Mapping) => Layout;

/** The task that ingests a user's table in one of the layouts that its unit allows. */
export function tableTask(
  layoutsFor: (unit: Unit) => Layout[],
  choose?: Chooser,
): { perform: Task; explain: Explain } {
  const open: Opener = (db, file, unit) => {
    const setting = <Value>(key: string): Value | undefined =>
      (unit.settings[`source.${key}`] ?? undefined) as Value;
    const table: UserTable = {
      source: unit.source!,
      file,
      header: setting("header"),
      mapping: setting("columns") ?? {},
      where: setting("where") ?? {},
      splitBy: setting("split_by") ?? [],
      ignored: setting("ignore") ?? [],
      regressors: setting("regressors") ?? [],
      labels: (unit.settings["machines.group_by"] ?? []) as string[],
      stem: String(unit.settings.stem),
    };
    const layouts = layoutsFor(unit);
    return openTable(db, table, layouts, choose && layouts.length > 1 ? choose : () => layouts[0]!);
  };
  return {
    perform: (assignment) => ingest(assignment, { open }),
    explain: (unit) => explainIngest(unit, open),
  };
}

/**
 * Makes the view `raw`, of `ordinal` and the layout's columns, and the macros that parse its fields.
 * The variable `present` lists the columns that the file has; the others are null.
 */
async function openTable(
  db: Database,
  table: UserTable,
  layouts: Layout[],
  choose: Chooser,
): Promise<Opened> {
  const { source, mapping } = table;
  const isHeader = (line: string): boolean => layouts.some((layout) => isHeaderOf(layout, line, mapping));
  const opened = await openFile(db, table, isHeader);
  const { names } = opened;
  const layout = choose(names, mapping);
  if (names.length === 0) {
    throw new TracecastError(
      "input",
      `${source} is empty${opened.faults ? ", or has no line that is a JSON object" : ""}. ${expectation(layout)}`,
    );
  }
  requireColumns(source, layout, names, mapping);

  const selection = (layout.isWide ? selectCells : selectColumns)(layout, opened, table);
  const { selected, numbers, ids, variables } = selection;
  await setVariables(db, variables);
  await db.run(
    `CREATE VIEW chosen_rows AS SELECT *, rowid + 1 AS row_ordinal FROM file_rows WHERE ${rowFilter(opened, table)}`,
  );
  await db.run(`CREATE VIEW raw AS SELECT row_ordinal AS ordinal, ${selected.join(", ")} FROM chosen_rows`);
  await db.run(sqlOf(db, "read_fields"));
  const texts = numbers.map(
    (number) =>
      `SELECT field::VARCHAR AS text FROM (SELECT ${number} AS field FROM raw) WHERE is_text(field)`,
  );
  await db.run(`CREATE VIEW number_texts AS ${texts.join(" UNION ALL ") || "SELECT '' AS text"}`);
  await db.run(`SET VARIABLE decimal_mark = (\n${sqlOf(db, "read_decimal")})`);
  if (ids.length > 0 && opened.text) await requireDecoded(db, source, ids);
  if (layout.series) await requireOneSeriesEach(db, source, layout.series, opened, selection);
  return { ...opened, rowsIn: "file_rows", queries: layout.queries };
}

/** Names that differ only in bytes that were lost would become one. */
async function requireDecoded(db: Database, source: string, ids: string[]): Promise<void> {
  const [row] = await readRows<{ ordinal: bigint }>(
    db,
    `SELECT ordinal FROM raw WHERE ${ids.map((id) => `contains(${id}, chr(65533))`).join(" OR ")} LIMIT 1`,
  );
  if (row) {
    throw new TracecastError(
      "input",
      `${source}, data row ${row.ordinal}: a name is not UTF-8. Set source.encoding, such as to windows-1252.`,
    );
  }
}

/** Refuses to average rows of one id and time that a column which is not read tells apart. */
async function requireOneSeriesEach(
  db: Database,
  source: string,
  { id, time, values }: NonNullable<Layout["series"]>,
  { names, fields }: OpenFile,
  { selected, used }: Selection,
): Promise<void> {
  const others = [...names.keys()].filter((position) => !used.includes(position));
  if (others.length === 0) return;
  await db.run(
    `CREATE VIEW labelled AS SELECT ${id} AS id, ${time}::VARCHAR AS stamp, row(${values}) AS reading, labels
     FROM (SELECT ${selected}, [${others.map((position) => `${fields[position]}::VARCHAR`)}] AS labels FROM chosen_rows)`,
  );
  const [found] = await readRows<{ place: number }>(db, sqlOf(db, "read_labels"));
  if (!found) return;
  const column = names[others[found.place - 1]!];
  throw new TracecastError(
    "input",
    `${source} has several rows for one ${id} and time, which the column ${column} tells apart. Set source.split_by to [${column}] to read each on its own, or source.where to {${column}: VALUE} to read one.`,
  );
}
