import { execFileSync, spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "#dist/errors.js";
import { packagePath } from "#dist/package-root.js";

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

function interpreterFor({ packages }: PythonPeer): string {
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
  const cache = process.env.TRACECAST_CACHE || join(homedir(), ".cache", "tracecast");
  const prefix = resolve(cache, `peer-${names.join("-")}`);
  const python = join(prefix, "bin", "python");
  if (!canImport(python, modules)) install(prefix, names);
  return python;
}

function canImport(python: string, modules: string[]): boolean {
  return spawnSync(python, ["-c", `import ${modules.join(", ")}`], { stdio: "ignore" }).status === 0;
}

function install(prefix: string, names: string[]): void {
  console.error(`Installing ${names.join(", ")} from conda-forge into ${prefix}`);
  try {
    execFileSync(
      "micromamba",
      ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", "python", ...names],
      {
        stdio: ["ignore", process.stderr, process.stderr],
      },
    );
  } catch (error) {
    throw new Error(
      `Could not install ${names.join(", ")} (${messageOf(error)}). ` +
        "Put micromamba on the PATH, or set TRACECAST_PYTHON to an interpreter that has them.",
    );
  }
}
