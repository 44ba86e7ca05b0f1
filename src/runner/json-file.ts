import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Reads one of the runner's own records, if it is there. One that a power cut left empty is not. */
export function readJson<T>(path: string): T | undefined {
  const text = existsSync(path) ? readFileSync(path, "utf8") : "";
  return text === "" ? undefined : (JSON.parse(text) as T);
}

/** Writes aside and renames, so that a record is whole or absent. */
export function writeJson(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`);
  renameSync(`${path}.new`, path);
}
