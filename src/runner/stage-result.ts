import { someOf } from "../figures.js";
import type { StageRun } from "./run-stage.js";
import type { Remarks, Stage } from "./stage.js";
import type { StageStatus } from "./status.js";

export interface StageResult extends StageStatus, Required<Remarks> {
  elapsedMs: number;
  /** Its units, audit aside, and how many of them ran. */
  units: number;
  performed: number;
  /** On a cluster, where those ran and how often one was lost. */
  nodes: string[];
  retries: number;
  /** In the stage's table, or in the raw files that it reads, or else in its largest dataset. */
  rows: number;
  engines: string[];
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
    nodes: [...new Set(run.performed.flatMap(({ node }) => node ?? []))].sort(),
    retries: run.performed.reduce((sum, { retries = 0 }) => sum + retries, 0),
    rows: rows[stage.name] ?? rows.source ?? Math.max(0, ...Object.values(rows)),
    engines: [...new Set(units.flatMap(({ engine }) => engine ?? []))],
    notices: [
      ...goneFiles(run),
      ...run.notices,
      ...new Set(run.units.flatMap((unit) => unit.notices ?? [])),
      ...(remarks.notices ?? []),
    ],
    warnings: remarks.warnings ?? [],
  };
}

function goneFiles({ dropped }: StageRun): string[] {
  const names = dropped.flatMap(({ source }) => source?.name ?? []);
  if (names.length === 0) return [];
  return [
    `Gone from the source, and no longer counted: ${someOf(names)}. Set source.retain to keep what rotated files held.`,
  ];
}
