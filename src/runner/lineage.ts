// A selection reruns some stages and leaves the others published. Lineage tells which of those no longer follow
// from their inputs.

import { basename } from "node:path";
import { digestOf } from "../digest.js";
import { someOf } from "../figures.js";
import type { Behind, Stage } from "./stage.js";
import type { FinishedUnit } from "./unit.js";

interface Made {
  /** A digest of the stage's output, and those of the outputs that it read. */
  output: string;
  inputs: Record<string, string>;
  /** The digest of each raw file and each file of a user's SQL that it read. */
  files?: Record<string, string>;
  /** Its run's. */
  settings: object;
}

/** By stage. */
export type Lineage = Record<string, Made>;

export function outputDigest(units: FinishedUnit[]): string {
  return digestOf(units.flatMap(({ files }) => Object.values(files).map(({ digest }) => digest)).join());
}

/** The stages whose output a stage reads. */
export function stagesReadBy({ needs, isReview }: Stage, stages: Stage[]): string[] {
  return isReview
    ? stages.filter(({ name, isTable }) => isTable && needs.includes(name)).map(({ name }) => name)
    : needs;
}

/** Of the stages in `built`, which read each other and those in `given`. */
export function lineageOf(
  stages: Stage[],
  built: Map<string, FinishedUnit[]>,
  given: Map<string, FinishedUnit[]>,
  settings: object,
): Lineage {
  const outputs = new Map([...given, ...built].map(([name, units]) => [name, outputDigest(units)]));
  const lineage: Lineage = {};
  for (const stage of stages.filter(({ name }) => built.has(name))) {
    const read = stagesReadBy(stage, stages).filter((need) => outputs.has(need));
    const inputs = Object.fromEntries(read.map((need) => [need, outputs.get(need)!]));
    const files = filesReadBy(stage, built.get(stage.name)!);
    lineage[stage.name] = { output: outputs.get(stage.name)!, inputs, files, settings };
  }
  return lineage;
}

function filesReadBy({ queries, audit }: Stage, units: FinishedUnit[]): Record<string, string> {
  const files: Record<string, string> = {};
  for (const { source, stamp } of units) {
    if (source) files[String(stamp.settings.source_name ?? source.name)] = source.digest;
    // What remains of a retained file that later ones replace in part.
    else if (stamp.inputs.earlier) files[String(stamp.settings.source_name)] = stamp.inputs.earlier;
    Object.assign(files, stamp.settings.files_read);
  }
  for (const { file, text } of [...queries, ...(audit?.queries ?? [])])
    if (text) files[basename(file)] = digestOf(text);
  return files;
}

export function behindOf(stages: Stage[], lineage: Lineage): Behind {
  const behind: Behind = {};
  for (const stage of stages) {
    const made = lineage[stage.name];
    if (!made) continue;
    const changed = stagesReadBy(stage, stages).flatMap((need) => [
      ...(behind[need]?.inputs ?? []),
      ...(lineage[need] && lineage[need].output !== made.inputs[need] ? [need] : []),
    ]);
    if (changed.length > 0) behind[stage.name] = { inputs: [...new Set(changed)], select: `+${stage.name}` };
  }
  return behind;
}

/** What to tell someone who reads a stage that is behind. */
export function behindMessage(stage: string, { inputs, select }: Behind[string]): string {
  return `${stage} is behind its inputs: it was made before ${someOf(inputs, 3)} changed. Bring it up to date with --select ${select}.`;
}
