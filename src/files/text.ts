import { TextDecoder } from "node:util";
import type { Decoder } from "./unpack.js";

/** Throws for a name that is no encoding. DuckDB's name for Latin-1 is taken too. */
export const decoderFor = (encoding = "utf-8"): TextDecoder =>
  new TextDecoder(encoding.replace(/^latin-/i, "latin"));

/** Gives DuckDB UTF-8 with one kind of line end. A byte that is not of the encoding becomes U+FFFD. */
export const asText = (encoding?: string): Decoder =>
  async function* (chunks) {
    const decoder = decoderFor(encoding);
    let endedInCr = false;
    for await (const chunk of chunks) {
      const text = decoder.decode(chunk, { stream: true });
      yield (endedInCr ? text.replace(/^\n/, "") : text).replace(/\r\n?/g, "\n");
      endedInCr = text.endsWith("\r");
    }
    yield decoder.decode();
  };
