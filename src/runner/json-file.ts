import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { renameDurably, syncPath } from "./durable.js";

/** Reads one of the runner's own records, if it is there. One that a power cut left empty or zeroed is not. */
export function readJson<T>(path: string): T | undefined {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code!)) return undefined;
    throw error;
  }
  return text === "" || text.includes("\0") ? undefined : (JSON.parse(text) as T);
}

export const jsonText = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** Writes aside and renames, so that a record is whole or absent. */
export function writeJson(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, jsonText(value));
  renameSync(`${path}.new`, path);
}

/** The same for a record that a power cut has to leave as it was or as it is now. */
export function writeJsonDurably(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, jsonText(value));
  syncPath(`${path}.new`);
  renameDurably(`${path}.new`, path);
}
