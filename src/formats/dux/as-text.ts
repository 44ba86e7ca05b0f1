import { TracecastError } from "../../errors.js";

/** Two doubles: Unix time and load. */
const RECORD_BYTES = 16;

// The same bounds as in sql/formats/dux/read.sql, checked here to name an offset rather than a line.
const isTime = (seconds: number): boolean => seconds >= 1e8 && seconds <= 4e9;
const isLoad = (load: number): boolean => load >= 0 && load <= 1e6;

/** Every time within the bounds has a byte above 127 as a double, so one record tells binary from text. */
const isText = (head: Buffer): boolean =>
  /^\uFEFF?[\t\n\r -~]*$/.test(head.toString("utf8", 0, RECORD_BYTES));

/** Passes a text trace through, and writes a binary one as the same two columns of text. */
export async function* duxAsText(
  chunks: AsyncIterable<Buffer>,
  source: string,
): AsyncGenerator<Buffer | string> {
  let pending: Buffer = Buffer.alloc(0);
  let offset = 0;
  let isTextFile: boolean | undefined;
  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (pending.length < RECORD_BYTES) continue;
    isTextFile ??= isText(pending);
    const whole = pending.subarray(0, pending.length - (pending.length % RECORD_BYTES));
    yield isTextFile ? whole : recordLines(whole, offset, source);
    offset += whole.length;
    pending = pending.subarray(whole.length);
  }
  if (pending.length === 0) return;
  if (!(isTextFile ?? isText(pending))) {
    throw new TracecastError(
      "input",
      `${source}, offset ${offset}: the last record has ${pending.length} of its ${RECORD_BYTES} bytes. Copy the file again.`,
    );
  }
  yield pending;
}

function recordLines(records: Buffer, offset: number, source: string): string {
  let lines = "";
  for (let at = 0; at < records.length; at += RECORD_BYTES) {
    const [time, load] = [records.readDoubleLE(at), records.readDoubleLE(at + 8)];
    if (!isTime(time) || !isLoad(load)) {
      const problem =
        offset + at === 0 && !isTime(time) && isTime(records.readDoubleBE(0))
          ? 'the doubles are big-endian, and only little-endian ones are read. Convert the unpacked file to text with "od -An -v -tf8 --endian=big"'
          : `the record reads ${time} and ${load}, not a Unix time in seconds and a load. Mend or remove it`;
      throw new TracecastError("input", `${source}, offset ${offset + at}: ${problem}.`);
    }
    lines += `${time} ${load}\n`;
  }
  return lines;
}
