import { TracecastError } from "../errors.js";
import { suggestion } from "../suggest.js";
import type { Stage } from "./stage.js";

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
      return [
        name,
        ...(selector.startsWith("+") ? ancestors(stages, name) : []),
        ...(selector.endsWith("+") ? descendants(stages, name) : []),
      ];
    }),
  );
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

function descendants(stages: Stage[], name: string): Set<string> {
  const found = new Set([name]);
  for (const stage of stages) {
    if (stage.needs.some((need) => found.has(need))) found.add(stage.name);
  }
  return found;
}
