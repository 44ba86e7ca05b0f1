import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

/** A row of `sql/sources/malformed.sql`. DuckDB knows the line of a row it rejects, and the ordinal of one it read. */
export interface MalformedRow {
  line: number | null;
  ordinal: number | null;
  reason: string;
}

const SHOWN_CHARACTERS = 120;
const HEAD_BYTES = 4096;
const HEADER_SEARCH_BYTES = 1 << 18;

async function* linesOf(file: string, end?: number): AsyncGenerator<string> {
  const input = createReadStream(file, { end });
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } finally {
    input.destroy();
  }
}

/** Tells apart editions of a comma-separated format that differ in their number of columns. */
export async function firstRowFields(file: string): Promise<number> {
  for await (const text of linesOf(file, HEAD_BYTES)) if (text !== "") return text.split(",").length;
  return 0;
}

export interface Header {
  text: string;
  /** Such as a title. */
  linesAbove: number;
}

/** The first early line that `isHeader` accepts, or else the first that is not blank. */
export async function findHeader(
  file: string,
  isHeader: (line: string) => boolean,
): Promise<Header | undefined> {
  let first: Header | undefined;
  let linesAbove = 0;
  for await (const text of linesOf(file, HEADER_SEARCH_BYTES)) {
    if (isHeader(text)) return { text, linesAbove };
    if (text.trim() !== "") first ??= { text, linesAbove };
    linesAbove++;
  }
  return first;
}

/** Says where in the unpacked `file` a malformed row is, and quotes it. */
export async function describeMalformed(
  file: string,
  { line, ordinal, reason }: MalformedRow,
): Promise<string> {
  let [lines, rows] = [0, 0];
  for await (const text of linesOf(file)) {
    lines++;
    if (text !== "") rows++;
    if (lines === line || rows === ordinal) {
      const shown = text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}...` : text;
      return `line ${lines}: ${reason}. The line reads ${JSON.stringify(shown)}`;
    }
  }
  return `line ${line ?? ordinal}: ${reason}`;
}
