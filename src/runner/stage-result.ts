import { someOf } from "../figures.js";
import type { Remarks, Stage } from "./stage.js";
import type { FinishedUnit, StageResult } from "./unit.js";

export interface StageRun {
  units: FinishedUnit[];
  /** Why the stage ran. Empty when it was up to date. */
  reasons: string[];
  /** Those of its units that ran. */
  performed: FinishedUnit[];
  /** How many were copied from another output folder. */
  borrowed: number;
  /** Those whose files are gone, and count no longer. */
  dropped: FinishedUnit[];
  notices: string[];
}

export function resultOf(stage: Stage, run: StageRun, remarks: Remarks, elapsedMs: number): StageResult {
  const units = run.units.filter(({ key }) => key !== stage.audit?.key);
  const rows: Record<string, number> = {};
  for (const [name, count] of units.flatMap((unit) => Object.entries(unit.rows ?? {}))) {
    rows[name] = (rows[name] ?? 0) + count;
  }
  return {
    name: stage.name,
    reasons: run.reasons,
    elapsedMs,
    units: units.length,
    performed: run.performed.length,
    borrowed: run.borrowed,
    nodes: [...new Set(run.performed.flatMap(({ node }) => node ?? []))].sort(),
    retries: run.performed.reduce((sum, { retries = 0 }) => sum + retries, 0),
    rows: rows[stage.name] ?? rows.source ?? Math.max(0, ...Object.values(rows)),
    engines: [...new Set(units.flatMap(({ engine }) => engine ?? []))],
    notices: [
      ...run.notices,
      ...new Set(run.units.flatMap((unit) => unit.notices ?? [])),
      ...(remarks.notices ?? []),
    ],
    warnings: [
      ...goneFiles(run),
      ...new Set(run.units.flatMap((unit) => unit.warnings ?? [])),
      ...(remarks.warnings ?? []),
    ],
  };
}

function goneFiles({ dropped }: StageRun): string[] {
  const names = dropped.flatMap(({ source }) => source?.name ?? []);
  if (names.length === 0) return [];
  return [
    `Gone from the source, and no longer counted: ${someOf(names)}. Set source.retain to keep what rotated files held.`,
  ];
}
