import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

/** Room for a title and the longest line that is allowed. */
const HEADER_SEARCH_BYTES = 1 << 21;

export async function* linesOf(file: string, end?: number): AsyncGenerator<string> {
  const input = createReadStream(file, { end });
  try {
    yield* createInterface({ input, crlfDelay: Infinity });
  } finally {
    input.destroy();
  }
}

export interface Quoting {
  separator: string;
  quote: string;
}

/** Whether a quoted field is still open at the end of this line. A quote inside an unquoted field is just a mark. */
export function endsInQuotes(line: string, startsInQuotes: boolean, { separator, quote }: Quoting): boolean {
  if (!line.includes(quote)) return startsInQuotes;
  let [isOpen, mayOpen] = [startsInQuotes, !startsInQuotes];
  for (const mark of line) {
    if (mark === quote && (isOpen || mayOpen)) [isOpen, mayOpen] = [!isOpen, true];
    else if (!isOpen) mayOpen = mark === separator || (mayOpen && mark === " ");
  }
  return isOpen;
}

export interface Header {
  text: string;
  /** Such as a title. */
  linesAbove: number;
}

/** Excel's hint at the separator, and InfluxDB's annotations. */
const ABOVE_HEADER = /^"?(sep=|#(group|datatype|default),)/;
const STARTS_WITH_NUMBER = /^["']?\d/;
const HAS_FIELDS = /[^\s,;|][\s"']*[,;|\t][\s"']*[^\s,;|]|^["']*[,;|\t][^\s,;|]/;

/**
 * The first early line that `isHeader` accepts. Or else one with fields right above a row that starts with a number,
 * as a table of times has, or else the first that is not blank.
 */
export async function findHeader(
  file: string,
  isHeader: (line: string) => boolean,
): Promise<Header | undefined> {
  const lines: Header[] = [];
  let linesAbove = 0;
  for await (const text of linesOf(file, HEADER_SEARCH_BYTES)) {
    if (isHeader(text)) return { text, linesAbove };
    if (/[^\s,;|]/.test(text) && !ABOVE_HEADER.test(text)) lines.push({ text, linesAbove });
    linesAbove++;
  }
  const firstRow = lines.findIndex(({ text }) => STARTS_WITH_NUMBER.test(text) && HAS_FIELDS.test(text));
  const above = lines[firstRow - 1];
  if (!above || !HAS_FIELDS.test(above.text)) return lines[0];
  // That may be a row of units under the header, and its cells must not become names.
  const higher = lines[firstRow - 2];
  const isTwoRows =
    higher?.linesAbove === above.linesAbove - 1 &&
    cellsIn(higher.text) >= Math.max(2, cellsIn(above.text) - 1);
  return isTwoRows ? higher : above;
}

const cellsIn = (line: string): number => line.split(/[,;|\t]/).filter((cell) => cell.trim() !== "").length;
