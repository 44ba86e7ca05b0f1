// Decides what a run publishes, and whether readers see that already.

import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { filesToPublish, type UnitFile, writersIn } from "./build-files.js";
import { type BuildFile, switchBuild, textFile } from "./builds.js";
import { behindOf, lineageOf, outputDigest } from "./lineage.js";
import { type Build, currentBuild, type Manifest, readBuild } from "./manifest.js";
import { PUBLISHED_FOLDERS, PUBLISHED_NAMES, statePath } from "./output-folder.js";
import { occupantOf } from "./published-names.js";
import type { RunRequest } from "./request.js";
import type { Behind, Stage } from "./stage.js";
import type { FinishedUnit } from "./unit.js";
import { isAsWritten } from "./users-files.js";

export interface Results {
  /** The stages that the run went through, and those that it only read. */
  built: Map<string, FinishedUnit[]>;
  given: Map<string, FinishedUnit[]>;
  /** The source's name in the store. */
  store: string;
  isGood: boolean;
}

/** Whether these files of the current build are all there, with their names at the top of the folder. */
function areInPlace(out: string, { files }: Build, paths: string[]): boolean {
  const folder = currentBuild(out);
  return (
    paths.every(
      (path) => statSync(`${folder}/${path}`, { throwIfNoEntry: false })?.size === files[path]?.bytes,
    ) &&
    [...new Set(paths.map((path) => path.split(sep)[0]!))].every((name) => {
      const occupant = occupantOf(out, name);
      return occupant !== "nothing" && !(occupant === "folder" && PUBLISHED_FOLDERS.includes(name));
    })
  );
}

/** Whether readers of the output folder see this output of the stage. */
export function isPublished(
  out: string,
  build: Build | undefined,
  stage: Stage,
  units: FinishedUnit[],
): boolean {
  const paths = filesToPublish(stage.name, units).map(({ path }) => path);
  return (
    paths.length === 0 ||
    (build?.lineage[stage.name]?.output === outputDigest(units) &&
      paths.every((path) => path in build.files) &&
      areInPlace(out, build, paths))
  );
}

/** Publishes the stages that were built. The pipeline's other stages keep what they last published. Returns warnings. */
export async function publish(
  request: RunRequest,
  { built, given, store, isGood }: Results,
): Promise<string[]> {
  const { out, stages, origin } = request;
  const found = readBuild(currentBuild(out));
  const before = found?.kind === origin.kind && found.store === store ? found : undefined;
  const made = { ...before?.lineage, ...lineageOf(stages, built, given, origin.settings) };
  const lineage = Object.fromEntries(stages.flatMap(({ name }) => (made[name] ? [[name, made[name]]] : [])));

  const byStage = await filesByStage(request, built, before);
  const behind = Object.fromEntries(
    Object.entries(behindOf(stages, lineage)).filter(([name]) => byStage.has(name)),
  );
  const manifest: Manifest = {
    published_at: new Date().toISOString(),
    from_good_run: isGood,
    ...origin,
    store,
    behind,
    tables: {},
    stages: {},
  };
  const published = stages.filter(({ name }) => byStage.has(name));
  const results = published.filter(({ isTable, isReview }) => isTable || isReview);
  const shown = Object.fromEntries(
    results.flatMap(({ name }) => (behind[name] ? [[name, behind[name]]] : [])),
  );
  const files = published.flatMap((stage) => {
    const own = withNotice(stage, byStage.get(stage.name)!, shown, before);
    manifest.stages[stage.name] = Object.fromEntries(own.map(({ path, digest }) => [path, digest]));
    return own;
  });
  for (const [table, writers] of writersIn(manifest.stages))
    manifest.tables![table] = { stages: writers, ...request.describe(table) };
  const viewsOf = (root: string): BuildFile => textFile("views.sql", request.viewsOf(root, manifest.tables!));

  const isCurrent =
    before?.from_good_run === isGood &&
    JSON.stringify([before.tables, before.lineage]) === JSON.stringify([manifest.tables, lineage]) &&
    isDeepStrictEqual(before.stages, manifest.stages) &&
    before.files["views.sql"]?.digest === viewsOf(currentBuild(out)).digest &&
    areInPlace(out, before, Object.keys(before.files));
  if (isCurrent) return takenNames(out);
  const root = statePath(out, "builds", randomUUID());
  const warnings = await switchBuild(out, { root, manifest, lineage, files: [...files, viewsOf(root)] });
  return [...warnings, ...takenNames(out)];
}

async function filesByStage(
  { out, stages }: RunRequest,
  built: Results["built"],
  before?: Build,
): Promise<Map<string, UnitFile[]>> {
  const byStage = new Map([...built].map(([name, units]) => [name, filesToPublish(name, units)]));
  let taken: Set<string> | undefined;
  for (const { name } of stages.filter(({ name }) => !built.has(name))) {
    // In an older release another stage may have published the same path.
    taken ??= new Set([...byStage.values()].flat().map(({ path }) => path));
    const files = await carriedOver(out, before, name);
    byStage.set(
      name,
      files.filter(({ path }) => !taken!.has(path)),
    );
  }
  return new Map([...byStage].filter(([, files]) => files.length > 0));
}

async function carriedOver(out: string, before: Build | undefined, stage: string): Promise<UnitFile[]> {
  const folder = currentBuild(out);
  const files = Object.entries(before?.stages[stage] ?? {}).map(([path, digest]) => ({
    path,
    digest,
    origin: join(folder, path),
  }));
  for (const { path, origin } of files) if (!(await isAsWritten(origin, before!.files[path]))) return [];
  return files;
}

/** The stage's files, of which a page says so itself while it is behind. */
function withNotice(stage: Stage, files: UnitFile[], behind: Behind, before?: Build): BuildFile[] {
  const { name, markBehind } = stage;
  if (!markBehind || !(behind[name] || before?.behind[name])) return files;
  return files.map(({ path, origin }) => textFile(path, markBehind(readFileSync(origin, "utf8"), behind)));
}

function takenNames(out: string): string[] {
  return PUBLISHED_NAMES.filter(
    (name) => occupantOf(out, name) !== "our link" && existsSync(statePath(out, "current", name)),
  ).map(
    (name) =>
      `${join(out, name)} is not tracecast's, so it stays as it is. The run's own is ${statePath(out, "current", name)}. Move yours away to have that in its place.`,
  );
}
