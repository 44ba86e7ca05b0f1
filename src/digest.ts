import { createHash } from "node:crypto";
import { createReadStream, statSync } from "node:fs";
import { pipeline } from "node:stream/promises";

export function digestOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex");
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  // Most files are small, and a large buffer for each would keep the garbage collector busy.
  await pipeline(createReadStream(path, { highWaterMark: Math.min(statSync(path).size + 1, 1 << 20) }), hash);
  return hash.digest("hex");
}

/** A name that is safe on any file system and still tells `text` from every other text. */
export function fileNameFor(text: string): string {
  if (/^[a-z0-9_][a-z0-9_.-]{0,79}$/.test(text)) return text;
  return `${text.replace(/[^A-Za-z0-9_]+/g, "-").slice(0, 80)}+${digestOf(text).slice(0, 10)}`;
}
