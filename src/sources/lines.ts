import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";

const HEAD_BYTES = 4096;
const HEADER_SEARCH_BYTES = 1 << 18;

export async function* linesOf(file: string, end?: number): AsyncGenerator<string> {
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
