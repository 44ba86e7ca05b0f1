// A build is a folder of hard links to finished work. `.tracecast/current` points at one build and the
// published names point through it, so a single rename switches every table at once.

import { randomUUID } from "node:crypto";
import {
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { digestOf } from "../digest.js";
import { makeFolderDurably, renameDurably, syncTree } from "./durable.js";
import { jsonText, writeJson, writeJsonDurably } from "./json-file.js";
import type { Lineage } from "./lineage.js";
import { BUILD_RECORD, type Build, currentBuild, type Manifest, readBuild } from "./manifest.js";
import { PUBLISHED_FOLDERS, PUBLISHED_NAMES, statePath } from "./output-folder.js";
import { linkName, occupantOf, pointLink } from "./published-names.js";
import { linkUsersFiles, moveUsersFiles, posesAsPart, usersFiles } from "./users-files.js";

/** A file to link into a build, or one to write there. */
export type BuildFile = { path: string; digest: string } & ({ origin: string } | { text: string });

export const textFile = (path: string, text: string): BuildFile => ({ path, text, digest: digestOf(text) });

const buildsOf = (out: string): string[] =>
  readdirSync(statePath(out, "builds")).map((name) => statePath(out, "builds", name));

/** Makes a build of these files the current one. Returns warnings. */
export async function switchBuild(
  out: string,
  manifest: Manifest,
  lineage: Lineage,
  files: BuildFile[],
): Promise<string[]> {
  makeFolderDurably(statePath(out, "builds"));
  // The current build stays for one more, since a query may be reading it. The others go first, so that runs
  // that die here cannot pile them up.
  const [current, previous] = [statePath(out, "current"), currentBuild(out)];
  for (const folder of buildsOf(out).filter((folder) => folder !== previous)) {
    const build = readBuild(folder);
    if (!build || (await usersFiles(folder, build)).length === 0) removeBuild(folder);
  }

  const root = await writeBuild(out, manifest, lineage, files);
  const before = readBuild(previous);
  const stages = Object.keys({ ...before?.stages, ...manifest.stages });
  if (before && previous !== current) {
    const names = await usersFiles(previous, before);
    linkUsersFiles(
      previous,
      names.filter((name) => !posesAsPart(name, stages)),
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
        ...(await moveUsersFiles(folder, await usersFiles(folder, build), { to: root, aside, stages })),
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
  manifest: Manifest,
  lineage: Lineage,
  files: BuildFile[],
): Promise<string> {
  // Under another name until it is whole.
  const root = statePath(out, "staging", randomUUID());
  const build: Build = { ...manifest, lineage, files: {} };
  for (const file of [...files, textFile("manifest.json", jsonText(manifest))]) {
    const path = join(root, file.path);
    mkdirSync(dirname(path), { recursive: true });
    if ("text" in file) writeFileSync(path, file.text);
    else linkSync(file.origin, path);
    const { size, mtimeMs } = statSync(path);
    build.files[file.path] = { digest: file.digest, bytes: size, modifiedMs: mtimeMs };
  }
  writeJson(join(root, BUILD_RECORD), build);
  await syncTree(root);
  const folder = statePath(out, "builds", basename(root));
  renameDurably(root, folder);
  return folder;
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
