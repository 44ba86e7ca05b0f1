import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { brotliDecompressSync } from "node:zlib";

/** Where fixtures are made, and so the path that their records name. */
export const MADE_IN = "/tmp/tracecast-release";

export const RELEASES = readdirSync(new URL(".", import.meta.url)).flatMap(
  (name) => /^(\w+)\.tar\.br$/.exec(name)?.[1] ?? [],
);

export function unpack(release, folder) {
  const input = brotliDecompressSync(readFileSync(new URL(`${release}.tar.br`, import.meta.url)));
  execFileSync("tar", ["-x", "-C", folder], { input });
  return folder;
}
