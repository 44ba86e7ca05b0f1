import { posix } from "node:path";

const ENTRY = /^([0-9a-f]{64}) [ *]?(.+)$/i;
const OUTSIDE_FOLDER = /^(\/|[a-z]:|\.\.(\/|$))/i;

/**
 * Reads the output of `sha256sum` into a map from path, with forward slashes, to lower-case hex digest.
 * Lines that are not entries are left out, and so are paths that lead out of the list's folder.
 */
export function parseChecksumList(text: string): Map<string, string> {
  const digests = new Map<string, string>();
  for (const line of text.split("\n")) {
    const [, digest, name] = ENTRY.exec(line.trim()) ?? [];
    if (digest === undefined || name === undefined) continue;
    const path = posix.normalize(name.replaceAll("\\", "/"));
    if (!OUTSIDE_FOLDER.test(path)) digests.set(path, digest.toLowerCase());
  }
  return digests;
}
