import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives the tests' temporary folders one parent, which goes when all have ended. */
export function setup() {
  process.env.TRACECAST_TEST_ROOT = mkdtempSync(join(tmpdir(), "tracecast-"));
  return () => rmSync(process.env.TRACECAST_TEST_ROOT, { recursive: true, force: true });
}
