import { pipeline } from "node:stream/promises";
import { extract } from "tar-stream";
import { messageOf, TracecastError } from "../errors.js";

/** macOS adds a hidden `._NAME` beside each file that it archives. */
const CSV_NAME = /(^|\/)[^./][^/]*\.csv$/;

/** Streams the content of the one CSV file in a tar archive. */
export async function* csvInTar(chunks: AsyncIterable<Buffer>, source: string): AsyncGenerator<Buffer> {
  const archive = extract();
  const names: string[] = [];
  let bytes = 0;
  async function* counted(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      bytes += chunk.length;
      yield chunk;
    }
  }
  const feeding = pipeline(counted, archive as unknown as NodeJS.WritableStream);
  // A failure ends the loop below first.
  feeding.catch(() => undefined);

  try {
    for await (const entry of archive) {
      const isCsv = entry.header.type === "file" && CSV_NAME.test(entry.header.name);
      if (isCsv) names.push(entry.header.name);
      if (isCsv && names.length === 1) yield* entry as AsyncIterable<Buffer>;
      else entry.resume();
    }
    await feeding;
  } catch (error) {
    // Errors of the file system and of gzip have a code, and `unpack` words them.
    if ((error as NodeJS.ErrnoException).code) throw error;
    throw new TracecastError(
      "input",
      `${source} is not a whole tar archive by offset ${bytes} (${messageOf(error)}). Copy it again.`,
    );
  }
  if (names.length !== 1) {
    throw new TracecastError(
      "input",
      `${source} holds ${names.join(" and ") || "no CSV file"}, where one CSV file is expected. Unpack it, and point --source at the file to read.`,
    );
  }
}
