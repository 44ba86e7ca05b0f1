// A selection reruns some stages and leaves the others published. Lineage tells which of those no longer follow
// from their inputs.

import { digestOf } from "../digest.js";
import { someOf } from "../figures.js";
import type { Behind, Stage } from "./stage.js";
import type { FinishedUnit } from "./unit.js";

/** By stage: a digest of its output, those of the outputs that it read, and its run's settings. */
export type Lineage = Record<string, { output: string; inputs: Record<string, string>; settings: object }>;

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
    lineage[stage.name] = { output: outputs.get(stage.name)!, inputs, settings };
  }
  return lineage;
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
