// A build is a folder of hard links to finished work. `.tracecast/current` points at one build and the
// published names point through it, so a single rename switches every table at once.

import { randomUUID } from "node:crypto";
import {
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { readJson, writeJson } from "./json-file.js";
import { PUBLISHED_NAMES, statePath } from "./output-folder.js";
import type { Stage } from "./stage.js";
import type { RunRequest } from "./status.js";
import { type FinishedUnit, removeAllBut } from "./work.js";

const VIEWS = "views.sql";

/** Digests by published path. */
type StageFiles = Record<string, string>;

/** What made a folder's tables. Pipelines of different kinds share no stages worth keeping. */
export interface Origin {
  kind: string;
  settings: object;
}

export interface Manifest extends Origin {
  published_at: string;
  /** False while no run in this folder has succeeded, and the tables are what a failed one finished. */
  from_good_run: boolean;
  stages: Record<string, StageFiles>;
}

interface PublishedFile {
  path: string;
  origin: string;
  digest: string;
}

export function readManifest(out: string): Manifest | undefined {
  return readJson<Manifest>(statePath(out, "current", "manifest.json"));
}

function filesToPublish(stage: Stage, units: FinishedUnit[]): PublishedFile[] {
  let parts = 0;
  return units.flatMap((unit) =>
    Object.entries(unit.files).flatMap(([name, { digest }]) => {
      const origin = join(unit.folder, name);
      if (name.includes(sep) || !name.endsWith(".parquet")) return { path: name, origin, digest };
      if (!stage.isTable || name !== `${stage.name}.parquet`) return [];
      const part = `part-${String(parts++).padStart(5, "0")}.parquet`;
      return { path: join("tables", stage.name, part), origin, digest };
    }),
  );
}

function digestsOf(files: PublishedFile[]): StageFiles {
  return Object.fromEntries(files.map(({ path, digest }) => [path, digest]));
}

/** Whether readers of the output folder see exactly this output of the stage. */
export function isPublished(
  out: string,
  stage: Stage,
  units: FinishedUnit[],
  manifest: Manifest | undefined = readManifest(out),
): boolean {
  const files = filesToPublish(stage, units);
  const sizeOf = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;
  return (
    isDeepStrictEqual(manifest?.stages[stage.name] ?? {}, digestsOf(files)) &&
    files.every(({ path, origin }) => sizeOf(join(out, path)) === sizeOf(origin))
  );
}

/** Publishes the stages in `built`. The pipeline's other stages keep what they last published. */
export function publish(
  { out, stages, origin, viewsOf }: Pick<RunRequest, "out" | "stages" | "origin" | "viewsOf">,
  built: Map<string, FinishedUnit[]>,
  fromGoodRun: boolean,
): void {
  const found = readManifest(out);
  const before = found?.kind === origin.kind ? found : undefined;
  const views = ({ stages: published }: Manifest): string | undefined =>
    viewsOf?.(stages.filter(({ name, isTable }) => isTable && name in published).map(({ name }) => name));
  const isCurrent =
    before?.from_good_run === fromGoodRun &&
    existsSync(join(out, "manifest.json")) &&
    views(before) === (existsSync(join(out, VIEWS)) ? readFileSync(join(out, VIEWS), "utf8") : undefined) &&
    Object.keys(before.stages).every((name) => stages.some((stage) => stage.name === name)) &&
    stages.every(
      (stage) => !built.has(stage.name) || isPublished(out, stage, built.get(stage.name)!, before),
    );
  if (isCurrent) return;

  // The current build stays for one more, since a query may be reading it. The others go first, so that runs
  // that die here cannot pile them up.
  const current = statePath(out, "current");
  removeAllBut(statePath(out, "builds"), existsSync(current) ? [basename(realpathSync(current))] : []);
  const root = statePath(out, "builds", randomUUID());
  mkdirSync(root, { recursive: true });
  const manifest: Manifest = {
    published_at: new Date().toISOString(),
    from_good_run: fromGoodRun,
    ...origin,
    stages: {},
  };
  for (const stage of stages) {
    const units = built.get(stage.name);
    const files = units ? filesToPublish(stage, units) : carriedOver(out, before?.stages[stage.name] ?? {});
    for (const file of files) {
      mkdirSync(dirname(join(root, file.path)), { recursive: true });
      linkSync(file.origin, join(root, file.path));
    }
    if (files.length > 0) manifest.stages[stage.name] = digestsOf(files);
  }
  writeJson(join(root, "manifest.json"), manifest);
  if (viewsOf) writeFileSync(join(root, VIEWS), views(manifest)!);

  pointLink(current, join("builds", basename(root)));
  for (const name of PUBLISHED_NAMES) {
    if (existsSync(join(root, name))) pointLink(join(out, name), statePath("", "current", name));
    else rmSync(join(out, name), { recursive: true, force: true });
  }
}

function carriedOver(out: string, published: StageFiles): PublishedFile[] {
  const files = Object.entries(published).map(([path, digest]) => ({
    path,
    digest,
    origin: statePath(out, "current", path),
  }));
  return files.every(({ origin }) => existsSync(origin)) ? files : [];
}

function pointLink(path: string, target: string): void {
  // A copy of an output folder may have turned its links into folders, which a rename cannot replace.
  if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) rmSync(path, { recursive: true });
  rmSync(`${path}.new`, { force: true });
  symlinkSync(target, `${path}.new`);
  renameSync(`${path}.new`, path);
}
