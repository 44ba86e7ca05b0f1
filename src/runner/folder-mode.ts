import { chmodSync, existsSync, realpathSync, statSync } from "node:fs";
import { dirname, sep } from "node:path";
import { checkFormat, writeFormat } from "./output-folder.js";

const [READ, WRITE, ENTER] = [4, 2, 1];

/**
 * Opens an output folder that tracecast created to those who may read all of these source files and all earlier
 * ones, and to no others. A folder that the user made, or gave another mode, is theirs to guard.
 * Returns a warning if someone loses access.
 */
export function matchModeToSource(out: string, files: string[]): string | undefined {
  const format = files.length > 0 ? checkFormat(out) : undefined;
  if (!format?.mode) return undefined;
  const { mode: found, gid } = statSync(out);
  if ((found & 0o7777) !== format.mode.given) return undefined;

  const folder = realpathSync(out);
  const modes = files.filter(existsSync).map((file) => modeAllowedBy(realpathSync(file), folder, gid));
  const widest = modes.reduce((mode, allowed) => mode & allowed, format.mode.widest);
  if (modes.length === 0 || (widest === format.mode.given && widest === format.mode.widest)) return undefined;
  chmodSync(out, widest);
  writeFormat(out, { ...format, mode: { given: statSync(out).mode & 0o7777, widest } });
  return format.mode.given & ~widest
    ? `${out} now has the mode ${(widest & 0o777).toString(8)}, since not everyone who could open it may read the source. To share it all the same, use chmod.`
    : undefined;
}

/** The widest mode for the folder `out`, of the group `gid`, that lets in nobody who may not read `file`. */
export function modeAllowedBy(file: string, out: string, gid: number): number {
  /** What the output folder's group and everyone else may do with a path. */
  const rightsTo = (path: string): number[] => {
    const stat = statSync(path);
    return [(stat.gid === gid ? stat.mode >> 3 : stat.mode) & 7, stat.mode & 7];
  };
  let rights = rightsTo(file).map((right) => (right & READ ? READ | ENTER | (right & WRITE) : 0));
  // The folders above both guard both alike.
  for (let path = dirname(file); path !== sep && !out.startsWith(path + sep); path = dirname(path)) {
    rights = rightsTo(path).map((right, who) => (right & ENTER ? rights[who]! : 0));
  }
  return 0o7700 | (rights[0]! << 3) | rights[1]!;
}
