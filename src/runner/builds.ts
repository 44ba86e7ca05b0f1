// A build is a folder of hard links to finished work. `.tracecast/current` points at one build and the
// published names point through it, so a single rename switches every table at once.

import { randomUUID } from "node:crypto";
import {
  constants,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { basename, dirname, join, sep } from "node:path";
import { digestOf } from "../digest.js";
import { writersIn } from "./build-files.js";
import { makeFolderDurably, renameDurably, syncTree } from "./durable.js";
import { linkOrCopy } from "./file-system.js";
import { jsonText, writeJson, writeJsonDurably } from "./json-file.js";
import type { Lineage } from "./lineage.js";
import { BUILD_RECORD, type Build, currentBuild, type Manifest, readBuild } from "./manifest.js";
import { PUBLISHED_FOLDERS, PUBLISHED_NAMES, statePath, storePath } from "./output-folder.js";
import { linkName, occupantOf, pointLink } from "./published-names.js";
import { isAsWritten, linkUsersFiles, moveUsersFiles, posesAsPart, usersFiles } from "./users-files.js";

/** A file to link into a build, or one to write there. */
export type BuildFile = { path: string; digest: string } & ({ origin: string } | { text: string });

export interface Contents {
  /** The build's folder, which does not exist yet. */
  root: string;
  manifest: Manifest;
  lineage: Lineage;
  files: BuildFile[];
}

export const textFile = (path: string, text: string): BuildFile => ({ path, text, digest: digestOf(text) });

const buildsOf = (out: string): string[] =>
  readdirSync(statePath(out, "builds")).map((name) => statePath(out, "builds", name));

/** Makes a build of these files the current one. Returns warnings. */
export async function switchBuild(out: string, contents: Contents): Promise<string[]> {
  const { root, manifest } = contents;
  makeFolderDurably(statePath(out, "builds"));
  // The current build stays for one more, since a query may be reading it. The others go first, so that runs
  // that die here cannot pile them up.
  const [current, previous] = [statePath(out, "current"), currentBuild(out)];
  for (const folder of buildsOf(out).filter((folder) => folder !== previous)) {
    const build = readBuild(folder);
    if (!build || (await usersFiles(folder, build)).length === 0) removeBuild(folder);
  }

  const before = readBuild(previous);
  await writeBuild(out, contents, previous, before);
  const tables = [before?.stages ?? {}, manifest.stages].flatMap((stages) => [...writersIn(stages).keys()]);
  if (before && previous !== current) {
    const names = await usersFiles(previous, before);
    linkUsersFiles(
      previous,
      names.filter((name) => !posesAsPart(name, tables)),
      root,
    );
  }
  for (const name of PUBLISHED_FOLDERS) {
    const isPublished = existsSync(join(root, name)) || existsSync(join(previous, name));
    if (isPublished && occupantOf(out, name) === "folder") takeInFolder(out, name, before?.files ?? {});
  }
  // A rename cannot replace a folder. As an old build, it is cleared below.
  if (previous === current && existsSync(current))
    renameSync(current, statePath(out, "builds", randomUUID()));
  pointLink(out, current, join("builds", basename(root)));

  const aside = join(out, "displaced", manifest.published_at.replace(/[-:]/g, ""));
  const displaced: string[] = [];
  for (const folder of buildsOf(out).filter((folder) => folder !== root)) {
    const build = readBuild(folder);
    if (build)
      displaced.push(
        ...(await moveUsersFiles(folder, await usersFiles(folder, build), { to: root, aside, tables })),
      );
    if (folder !== previous) removeBuild(folder);
  }
  for (const name of PUBLISHED_NAMES) {
    const occupant = occupantOf(out, name);
    if (existsSync(join(root, name)) && ["nothing", "our link"].includes(occupant)) linkName(out, name);
    else if (occupant === "our link") rmSync(join(out, name));
  }
  return displaced.map(
    (name) =>
      `${join(out, name)} was not as tracecast wrote it, and stood in the way. It is now ${join(aside, name)}.`,
  );
}

async function writeBuild(
  out: string,
  { root, manifest, lineage, files }: Contents,
  previous: string,
  before?: Build,
): Promise<void> {
  // Under another name until it is whole.
  const aside = statePath(out, "staging", basename(root));
  const store = storePath(out) + sep;
  const build: Build = { ...manifest, lineage, files: {} };
  for (const file of [...files, textFile("manifest.json", jsonText(manifest))]) {
    const [path, earlier] = [join(aside, file.path), join(previous, file.path)];
    mkdirSync(dirname(path), { recursive: true });
    if ("text" in file) writeFileSync(path, file.text);
    else if (!file.origin.startsWith(store)) linkOrCopy(file.origin, path);
    // Through a link to the store, a user who saves over a part would damage what cannot be rebuilt.
    else if (await isAsWritten(earlier, before?.files[file.path])) linkOrCopy(earlier, path);
    else await copyFile(file.origin, path, constants.COPYFILE_FICLONE);
    const { size, mtimeMs } = statSync(path);
    build.files[file.path] = { digest: file.digest, bytes: size, modifiedMs: mtimeMs };
  }
  writeJson(join(aside, BUILD_RECORD), build);
  await syncTree(aside);
  renameDurably(aside, root);
}

/** Makes an old build of a real folder that stands where a link belongs. It may hold our files and a user's. */
function takeInFolder(out: string, name: string, files: Build["files"]): void {
  const folder = statePath(out, "builds", randomUUID());
  makeFolderDurably(folder);
  writeJsonDurably(join(folder, BUILD_RECORD), { files });
  renameSync(join(out, name), join(folder, name));
}

/** Its records go first, so that what a kill leaves of it counts as unfinished. */
function removeBuild(folder: string): void {
  for (const path of [join(folder, "manifest.json"), join(folder, BUILD_RECORD), folder])
    rmSync(path, { recursive: true, force: true });
}
