import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** The path of a file that ships with tracecast, such as `packagePath("sql", "labels")`. */
export function packagePath(...segments: string[]): string {
  return join(ROOT, ...segments);
}

export function readPackage(): { version: string; dependencies: Record<string, string> } {
  return JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
}
