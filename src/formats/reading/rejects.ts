import { TracecastError } from "../../errors.js";
import { endsInQuotes, linesOf, type Quoting } from "../../files/lines.js";
import { createTable } from "../../tables/append.js";
import { type Database, readRows, readSql, setVariables } from "../../tables/database.js";
import { DOUBLE, VARCHAR } from "../../tables/duckdb.js";

const MOST_REJECTS = 100_000;
/** How many errors DuckDB keeps. A short row makes one for each missing field. */
export const MOST_ERRORS = 20 * MOST_REJECTS;
const SHOWN_CHARACTERS = 120;

export interface ParsedFile {
  /** The user's file, for messages. */
  source: string;
  /** The unpacked text. A Parquet file has none, and its rows stand for lines. */
  text?: { file: string; linesAbove: number; quoting?: Quoting };
  /** The table or view of the parsed rows, whose `problem` says what is wrong with the row of that `ordinal`. */
  judged?: string;
  /** How many rows were parsed. */
  rows: number;
  /** The share of rows that may be malformed. */
  maxRejects: number;
  /** In the pieces of the file before this one. The share is that of all read so far. */
  before?: { lines: number; rows: number; rejects: number };
}

interface Reject {
  line: number;
  reason: string;
  text: string;
}

/**
 * Puts a file's malformed rows in the table `rejected`, or refuses the file if it has too many.
 * Returns how many rows the file has, malformed ones included.
 */
export async function collectRejects(db: Database, parsed: ParsedFile): Promise<number> {
  const { source, text, judged, maxRejects, before = { lines: 0, rows: 0, rejects: 0 } } = parsed;
  const unparsed = text
    ? await readRows<{ line: number; reason: string | null; swallows_rows: boolean }>(
        db,
        `${readSql(db, "formats/reading/read_unparsed.sql")} LIMIT ${MOST_REJECTS + 1}`,
      )
    : [];
  const objected = judged
    ? await readRows<{ ordinal: number; problem: string }>(
        db,
        `SELECT ordinal::DOUBLE AS ordinal, min(problem) AS problem FROM ${judged} WHERE problem IS NOT NULL GROUP BY 1 ORDER BY 1 LIMIT ${MOST_REJECTS + 1}`,
      )
    : [];
  const openQuote = unparsed.find(({ swallows_rows }) => swallows_rows);
  if (openQuote) {
    const reason = "a quote is left open and swallows the rows after it, which no setting allows";
    for await (const { line } of locate(text, new Map([[openQuote.line, reason]]), new Map())) {
      throw new TracecastError("input", `${source}, line ${line}: ${reason}. Close or remove it.`);
    }
  }
  const unparsedRows = unparsed.filter(({ reason }) => reason !== null).length;
  const [count, rows] = [unparsedRows + objected.length, parsed.rows + unparsedRows];
  const [allRejects, allRows] = [before.rejects + count, before.rows + rows];
  const isOverLimit = before.rejects + unparsed.length + objected.length > MOST_REJECTS;

  const rejects: Reject[] = [];
  const byLine = new Map(unparsed.map(({ line, reason }) => [line, reason]));
  const byOrdinal = new Map(objected.map(({ ordinal, problem }) => [ordinal, problem]));
  const isRefused = isOverLimit || allRejects / allRows > maxRejects;
  for await (const reject of count > 0 ? locate(text, byLine, byOrdinal) : []) {
    if (rejects.push({ ...reject, line: before.lines + reject.line }) === count || isRefused) break;
  }
  if (isRefused)
    throw refusal(source, rejects[0], isOverLimit ? undefined : [allRejects, allRows], maxRejects);

  await createTable(
    db,
    "rejected",
    { line: DOUBLE, reason: VARCHAR, text: VARCHAR },
    rejects.map(({ line, reason, text }) => [line, reason, text]),
  );
  await setVariables(db, { source_rows: allRows });
  return rows;
}

/**
 * DuckDB knows the line of a row that it could not parse, but only the ordinal of one that it could. And it counts
 * a row as one line, however many line ends its quoted fields hold.
 */
async function* locate(
  text: ParsedFile["text"],
  byLine: Map<number, string | null>,
  byOrdinal: Map<number, string>,
): AsyncGenerator<Reject> {
  let [line, continued, ordinal, isOpen] = [0, 0, 0, false];
  for await (const content of text ? linesOf(text.file) : []) {
    if (++line <= text!.linesAbove) continue;
    const wasOpen: boolean = isOpen;
    isOpen = text!.quoting !== undefined && endsInQuotes(content, wasOpen, text!.quoting);
    if (wasOpen) continued++;
    if (wasOpen || content === "") continue;
    const reason = byLine.has(line - continued) ? byLine.get(line - continued) : byOrdinal.get(++ordinal);
    const shown = content.length > SHOWN_CHARACTERS ? `${content.slice(0, SHOWN_CHARACTERS)}...` : content;
    if (reason) yield { line, reason, text: shown };
  }
  for (const [row, reason] of byOrdinal) if (row > ordinal) yield { line: row, reason, text: "" };
}

function refusal(
  source: string,
  first: Reject | undefined,
  counts: number[] | undefined,
  allowed: number,
): TracecastError {
  // The line itself may hold a secret, and this message is mailed.
  const place = first ? `, ${first.text ? "line" : "row"} ${first.line}: ${first.reason}` : " cannot be read";
  const advice = counts
    ? `Malformed rows: ${counts.join(" of ")}. Mend or remove them, or allow a share with source.max_reject_share (now ${allowed})`
    : `Over ${MOST_REJECTS} rows are malformed, which no setting allows. Check source.format`;
  return new TracecastError("input", `${source}${place}. ${advice}.`);
}
