import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "#dist/package-root.js";
import { cachePath, install } from "./cache.js";

/** A script in bench/peers/ that reads one JSON value from stdin and ends its output with one JSON line. */
export interface PythonPeer {
  script: string;
  /** For each module that the script imports, the conda-forge package that holds it. */
  packages: Record<string, string>;
}

/** Installs the peer's packages first if they are missing. */
export function runPythonPeer<Reply>(peer: PythonPeer, request: unknown): Reply {
  const output = execFileSync(interpreterFor(peer), [packagePath("bench", "peers", peer.script)], {
    input: JSON.stringify(request),
    encoding: "utf8",
    stdio: ["pipe", "pipe", "inherit"],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return JSON.parse(output.trimEnd().split("\n").at(-1)!);
}

export function interpreterFor({ packages }: PythonPeer): string {
  const modules = Object.keys(packages);
  const chosen = process.env.TRACECAST_PYTHON;
  if (chosen) {
    if (canImport(chosen, modules)) return chosen;
    throw new Error(
      `TRACECAST_PYTHON is ${chosen}, which cannot import ${modules.join(", ")}. Fix or unset it.`,
    );
  }
  // An environment per set of packages, so that one benchmark's install never changes another's peer.
  const names = Object.values(packages).toSorted();
  const prefix = cachePath(`peer-${names.join("-")}`);
  const python = join(prefix, "bin", "python");
  if (!canImport(python, modules))
    install(prefix, ["python", ...names], "set TRACECAST_PYTHON to an interpreter that has them");
  return python;
}

function canImport(python: string, modules: string[]): boolean {
  return spawnSync(python, ["-c", `import ${modules.join(", ")}`], { stdio: "ignore" }).status === 0;
}
