import type { Stage } from "../runner/stage.js";

/** Words of Mermaid's own, which a user may give a table. */
const KEYWORDS = /^(end|graph|flowchart|subgraph|class|style|click|call|href|default|interpolate|direction)$/;
const idOf = (name: string): string => (KEYWORDS.test(name) ? `${name}_` : name);

/**
 * The stages as a Mermaid flowchart, with an arrow to each from what it needs. `isBrief` leaves out an arrow that a
 * longer path implies, as is always done for the report, which reads everything.
 */
export function mermaidOf(
  stages: Stage[],
  shown: Set<string>,
  stale: Set<string>,
  isBrief: boolean,
): string[] {
  const above = new Map<string, Set<string>>();
  for (const { name, needs } of stages)
    above.set(name, new Set(needs.flatMap((need) => [need, ...above.get(need)!])));

  const lines = stages
    .filter(({ name }) => shown.has(name))
    .flatMap(({ name, needs: all, isReview, isTable }) => {
      const needs = all.filter((need) => shown.has(need));
      const isImplied = (need: string): boolean => needs.some((other) => above.get(other)!.has(need));
      return [
        `${idOf(name)}${isTable ? `["${name}"]` : `(["${name}"])`}${stale.has(name) ? ":::stale" : ""}`,
        ...needs
          .filter((need) => !((isBrief || isReview) && isImplied(need)))
          .map((need) => `${idOf(need)} --> ${idOf(name)}`),
      ];
    });
  const style = stale.size > 0 ? ["classDef stale fill:#ffd8a8,stroke:#d4620a,color:#000"] : [];
  return ["flowchart TD", ...[...lines, ...style].map((line) => `  ${line}`)];
}
