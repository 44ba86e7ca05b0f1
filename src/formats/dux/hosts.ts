import { readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { TracecastError } from "../../errors.js";

export interface HostFile {
  host: string;
  path: string;
}

/** Host names have dots, so only these endings are taken off. */
const ENDING = /(\.(bin|dat|text|trace|txt))*(\.gz)?$/;
const NOT_A_TRACE = /^(\.|readme)/i;

/** The host load traces at `source`: that file, or the files in that folder. Each names its host. */
export function findDuxHosts(source: string): HostFile[] {
  const stat = statSync(source, { throwIfNoEntry: false });
  const paths = stat?.isDirectory() ? filesIn(source) : [source];
  if (!stat) throw noHosts(source, "does not exist");
  const hosts = new Map<string, HostFile>();
  for (const path of paths) {
    const host = basename(path).replace(ENDING, "");
    const twin = hosts.get(host);
    if (twin) {
      throw new TracecastError(
        "input",
        `${source} has the host ${host} twice: ${basename(twin.path)} and ${basename(path)}. Remove or rename one.`,
      );
    }
    hosts.set(host, { host, path });
  }
  return [...hosts.values()];
}

export function noHosts(source: string, found: string): TracecastError {
  return new TracecastError(
    "input",
    `The source ${source} ${found}. Point --source at a host load trace, or a folder of them.`,
  );
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !NOT_A_TRACE.test(entry.name))
    .map((entry) => join(folder, entry.name))
    .sort();
}
