import { TracecastError } from "../errors.js";
import { suggestion } from "../suggest.js";
import type { RunRequest } from "./request.js";
import type { Stage } from "./stage.js";
import { readStage, readStageRecord } from "./work.js";

/**
 * The names that selectors pick: `x` is one stage, `x+` adds all that depend on it, and `+x` all that
 * it depends on. No selector picks every stage.
 */
export function selectStages(stages: Stage[], selectors: string[]): Set<string> {
  const names = stages.map((stage) => stage.name);
  if (selectors.length === 0) return new Set(names);
  return new Set(
    selectors.flatMap((selector) => {
      const name = selector.replace(/^\+|\+$/g, "");
      if (!names.includes(name)) {
        throw new TracecastError(
          "usage",
          `Unknown stage "${name}".${suggestion(name, names)} This pipeline has: ${names.join(", ")}.`,
        );
      }
      return [name, ...(stages[names.indexOf(name)]!.parts ?? [])].flatMap((each) => [
        each,
        ...(selector.startsWith("+") ? ancestors(stages, each) : []),
        ...(selector.endsWith("+") ? descendants(stages, each) : []),
      ]);
    }),
  );
}

/** The selected stages, and those that a run cannot leave out beside them. */
export function stagesToRun({ stages, select, out, from }: RunRequest): Set<string> {
  const selected = selectStages(stages, select);
  if (select.length === 0) return selected;
  const isOutdated = (name: string): boolean => {
    const record = readStageRecord(out, name);
    return record !== undefined && !record.stored;
  };
  const needed = [...selected].flatMap((name) => [...ancestors(stages, name)]);
  // The lender's stages may be halfway through a run, and what format version 1 built does not fit today's queries.
  if (from || [...new Set(needed)].some((name) => !selected.has(name) && isOutdated(name)))
    for (const name of needed) selected.add(name);
  for (const { name, needs } of stages.filter(({ isAudit }) => isAudit)) {
    // A table that failed stays in the cache, for a selection below it to read.
    if (!needs.some((need) => needed.includes(need))) continue;
    selected.add(name);
    for (const need of needs.filter((need) => from || !(selected.has(need) || readStage(out, need))))
      for (const ancestor of ancestors(stages, need)) selected.add(ancestor);
  }
  return selected;
}

function ancestors(stages: Stage[], name: string): Set<string> {
  const found = new Set([name]);
  for (const stage of stages.toReversed()) {
    if (found.has(stage.name)) for (const need of stage.needs) found.add(need);
  }
  for (const stage of stages) {
    if (stage.isCheck && stage.needs.every((need) => found.has(need))) found.add(stage.name);
  }
  return found;
}

export function descendants(stages: Stage[], name: string): Set<string> {
  const found = new Set([name]);
  for (const stage of stages) {
    if (stage.needs.some((need) => found.has(need))) found.add(stage.name);
  }
  return found;
}
