import { execFileSync } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { messageOf } from "#dist/errors.js";

/** A place for what benchmarks install or generate, and keep for the next run. */
export function cachePath(name: string): string {
  return resolve(process.env.TRACECAST_CACHE || join(homedir(), ".cache", "tracecast"), name);
}

/** Installs packages from conda-forge. `otherwise` is the way round for someone without micromamba. */
export function install(prefix: string, names: string[], otherwise: string): void {
  console.error(`Installing ${names.join(", ")} from conda-forge into ${prefix}`);
  try {
    execFileSync("micromamba", ["create", "-y", "-q", "-p", prefix, "-c", "conda-forge", ...names], {
      stdio: ["ignore", process.stderr, process.stderr],
    });
  } catch (error) {
    throw new Error(
      `Could not install ${names.join(", ")} (${messageOf(error)}). Put micromamba on the PATH, or ${otherwise}.`,
    );
  }
}
