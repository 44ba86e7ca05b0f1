import { appendFileSync, writeFileSync } from "node:fs";
import { Writable } from "node:stream";

const LF = 10;

/**
 * Gathers text in `file`, and calls `use` whenever that holds `pieceBytes` and ends with a line, and for the rest.
 * `use` learns how many lines came before. No more is written until it is done, so the disk holds one piece.
 */
export function inPieces(
  file: string,
  pieceBytes: number,
  use: (linesBefore: number) => Promise<void>,
): Writable {
  let [bytes, lines, linesBefore] = [0, 0, 0];
  writeFileSync(file, "");

  function add(text: Buffer): void {
    appendFileSync(file, text);
    bytes += text.length;
    for (let at = text.indexOf(LF); at >= 0; at = text.indexOf(LF, at + 1)) lines++;
  }

  async function write(chunk: Buffer): Promise<void> {
    const end = chunk.indexOf(LF, Math.max(0, pieceBytes - bytes - 1)) + 1;
    if (end === 0) return add(chunk);
    add(chunk.subarray(0, end));
    await use(linesBefore);
    [bytes, linesBefore] = [0, lines];
    writeFileSync(file, "");
    return write(chunk.subarray(end));
  }

  return new Writable({
    write: (chunk: Buffer, _, done) => void write(chunk).then(() => done(), done),
    final: (done) =>
      void (bytes > 0 || lines === 0 ? use(linesBefore) : Promise.resolve()).then(() => done(), done),
  });
}
