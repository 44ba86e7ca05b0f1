import { TracecastError } from "../../errors.js";
import type { Task, Unit } from "../../runner/unit.js";
import type { Explain } from "../../stages/script.js";
import { type Database, setVariables } from "../../tables/database.js";
import { quotedIdentifier } from "../../tables/duckdb.js";
import { explainIngest } from "./explain.js";
import { ingest } from "./ingest.js";
import type { Layout } from "./layout.js";
import { expectation, isHeaderOf, type Mapping, positionOf, requireColumns } from "./match-columns.js";
import { type OpenFile, openFile, sqlOf, type UserFile } from "./open-file.js";
import type { Opened, Opener } from "./opening.js";

interface UserTable extends UserFile {
  mapping: Mapping;
  /** What a machine is called that the file does not name. */
  stem: string;
}

type Chooser = (names: string[], mapping: Mapping) => Layout;

/** The task that ingests a user's table in one of the layouts that its unit allows. */
export function tableTask(
  layoutsFor: (unit: Unit) => Layout[],
  choose?: Chooser,
): { perform: Task; explain: Explain } {
  const open: Opener = (db, file, unit) => {
    const { source, settings } = unit;
    const layouts = layoutsFor(unit);
    const mapping = settings["source.columns"] as Mapping;
    return openTable(
      db,
      { source: source!, file, mapping, stem: String(settings.file_machine) },
      layouts,
      choose && layouts.length > 1 ? choose : () => layouts[0]!,
    );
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

  const { selected, numbers } = await (layout.isWide ? selectCells : selectColumns)(
    db,
    layout,
    opened,
    table,
  );
  await db.run(`CREATE VIEW raw AS SELECT rowid + 1 AS ordinal, ${selected.join(", ")} FROM file_rows`);
  await db.run(sqlOf(db, "read_fields"));
  const texts = numbers.map(
    (number) =>
      `SELECT field::VARCHAR AS text FROM (SELECT ${number} AS field FROM raw) WHERE is_text(field)`,
  );
  await db.run(`CREATE VIEW number_texts AS ${texts.join(" UNION ALL ")}`);
  await db.run(`SET VARIABLE decimal_mark = (\n${sqlOf(db, "read_decimal")})`);
  return { ...opened, rowsIn: "file_rows", queries: layout.queries };
}

interface Selection {
  /** The columns of `raw`. */
  selected: string[];
  /** Expressions over `raw` for all its numbers. */
  numbers: string[];
}

async function selectColumns(
  db: Database,
  { columns }: Layout,
  { names, fields }: OpenFile,
  { mapping }: UserTable,
): Promise<Selection> {
  const found = columns.map((column) => ({ ...column, field: fields[positionOf(column, names, mapping)] }));
  await setVariables(db, { present: found.filter(({ field }) => field).map(({ name }) => name) });
  return {
    selected: found.map(
      ({ name, kind, field = "NULL::DOUBLE" }) =>
        `${field}${kind === "text" ? "::VARCHAR" : ""} AS ${quotedIdentifier(name)}`,
    ),
    numbers: found.filter(({ kind, field }) => field && kind === "number").map(({ name }) => name),
  };
}

/** The columns after the time are machines, and those before it an index. A lone one is named by its file. */
async function selectCells(
  db: Database,
  { columns }: Layout,
  { names, fields }: OpenFile,
  { source, mapping, stem }: UserTable,
): Promise<Selection> {
  const time = Math.max(0, positionOf(columns[0]!, names, mapping));
  const isMachine = (_: string, position: number): boolean =>
    position !== time && !(position < time && /^(column0+|index|)$/i.test(names[position]!));
  const machines = names.filter(isMachine);
  if (machines.length === 0)
    throw new TracecastError("input", `${source} has no column for a machine beside its times.`);
  await setVariables(db, { machines: machines.length === 1 ? [stem] : machines });
  const cells = fields.filter(isMachine).map((field) => `${field}::VARCHAR`);
  return {
    selected: [`${fields[time]} AS ts`, `[${cells.join(", ")}] AS cells`],
    numbers: ["unnest(cells)"],
  };
}
