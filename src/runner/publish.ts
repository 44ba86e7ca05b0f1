// Decides what a run publishes, and whether readers see that already.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type BuildFile, switchBuild, textFile } from "./builds.js";
import { behindOf, type Lineage, lineageOf, outputDigest } from "./lineage.js";
import { type Build, currentBuild, type Manifest, type Origin, readBuild } from "./manifest.js";
import { PUBLISHED_FOLDERS, PUBLISHED_NAMES, statePath } from "./output-folder.js";
import { occupantOf } from "./published-names.js";
import type { Behind, Stage } from "./stage.js";
import type { Source } from "./store.js";
import type { FinishedUnit } from "./unit.js";
import { isAsWritten } from "./users-files.js";

export interface RunRequest {
  stages: Stage[];
  out: string;
  origin: Origin;
  source: Source;
  /** The text of `views.sql`, for the tables that are published. */
  viewsOf(tables: string[]): string;
  /** Brings a folder of an older format version to today's. The run holds the folder. */
  migrate(scratch: string): Promise<void>;
  /** Selectors, as `selectStages` reads them. */
  select: string[];
  /** Run the selected stages even if they are up to date. */
  force: boolean;
}

export interface Results {
  /** The stages that the run went through, and those that it only read. */
  built: Map<string, FinishedUnit[]>;
  given: Map<string, FinishedUnit[]>;
  /** The source's name in the store. */
  store: string;
  isGood: boolean;
}

type Linked = BuildFile & { origin: string };

function filesToPublish(stage: Stage, units: FinishedUnit[]): Linked[] {
  let parts = 0;
  return units.flatMap((unit) =>
    Object.entries(unit.files).flatMap(([name, { digest }]) => {
      if (name.includes(sep) || !name.endsWith(".parquet"))
        return { path: name, origin: join(unit.folder, name), digest };
      if (!stage.isTable || name !== `${stage.name}.parquet`) return [];
      const part = `part-${String(parts++).padStart(5, "0")}.parquet`;
      return { path: join("tables", stage.name, part), origin: join(unit.folder, name), digest };
    }),
  );
}

/** Whether these files of the current build are all there, with their names at the top of the folder. */
function areInPlace(out: string, { files }: Build, paths: string[]): boolean {
  const folder = currentBuild(out);
  return (
    paths.every(
      (path) => statSync(join(folder, path), { throwIfNoEntry: false })?.size === files[path]?.bytes,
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
  const paths = filesToPublish(stage, units).map(({ path }) => path);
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

  const byStage = new Map<string, Linked[]>();
  for (const stage of stages) {
    const units = built.get(stage.name);
    const files = units ? filesToPublish(stage, units) : await carriedOver(out, before, stage.name);
    if (files.length > 0) byStage.set(stage.name, files);
  }
  const behind = Object.fromEntries(
    Object.entries(behindOf(stages, lineage)).filter(([name]) => byStage.has(name)),
  );
  const manifest: Manifest = {
    published_at: new Date().toISOString(),
    from_good_run: isGood,
    ...origin,
    store,
    stages: {},
    behind,
  };
  const published = stages.filter(({ name }) => byStage.has(name));
  const files = published.flatMap((stage) => {
    const own = withNotice(stage, byStage.get(stage.name)!, behind, before);
    manifest.stages[stage.name] = Object.fromEntries(own.map(({ path, digest }) => [path, digest]));
    return own;
  });
  const tables = published.filter(({ isTable }) => isTable).map(({ name }) => name);
  files.push(textFile("views.sql", request.viewsOf(tables)));

  const isCurrent =
    before?.from_good_run === isGood &&
    isDeepStrictEqual([before.stages, digestsIn(before.lineage)], [manifest.stages, digestsIn(lineage)]) &&
    files.every(({ path, digest }) => before.files[path]?.digest === digest) &&
    areInPlace(out, before, Object.keys(before.files));
  return [...(isCurrent ? [] : await switchBuild(out, manifest, lineage, files)), ...takenNames(out)];
}

const digestsIn = (lineage: Lineage): unknown[] =>
  Object.entries(lineage).map(([name, { output, inputs }]) => [name, output, inputs]);

async function carriedOver(out: string, before: Build | undefined, stage: string): Promise<Linked[]> {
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
function withNotice(stage: Stage, files: Linked[], behind: Behind, before?: Build): BuildFile[] {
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
