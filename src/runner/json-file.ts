import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

/** Reads one of the runner's own records, if it is there. */
export function readJson<T>(path: string): T | undefined {
  return existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as T) : undefined;
}

/** Writes aside and renames, so that a record is whole or absent. */
export function writeJson(path: string, value: unknown): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(value, null, 2)}\n`);
  renameSync(`${path}.new`, path);
}
