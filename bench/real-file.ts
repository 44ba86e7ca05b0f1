import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** A file in the folder of real data. */
export function realFile(name: string): string {
  const folder = process.env.TRACECAST_TRACES;
  const file = folder && resolve(folder, name);
  if (file && existsSync(file)) return file;
  throw new Error(
    `${file ? `${file} does not exist` : "TRACECAST_TRACES is not set"}. Set TRACECAST_TRACES to the folder that holds ${name}.`,
  );
}
