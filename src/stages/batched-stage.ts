import { digestOfFile } from "../digest.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, Unit } from "../runner/unit.js";
import { readRows, withDatabase } from "../tables/database.js";
import { queriesIn } from "../tables/query.js";
import { auditUnit, type SqlStage, sqlStage, TRANSFORM } from "./sql-stage.js";

/** For the queries that cut batches. */
export const BATCH_MACROS = queriesIn("stages").macros("batch_macros");

/** A way to cut the work of some stages into the same batches. */
export interface Batching {
  /** The stage that cuts. Its dataset `plan` has a row for each batch. */
  stage: string;
  plan: string;
  /** The stages with a unit for each raw file, of which a batch reads those that the plan lists. */
  files: string[];
  /** Other stages of which the plan's digest covers all that a batch reads, so that the rest may change. */
  digested?: string[];
  /** Stages of which every batch reads all. */
  whole?: string[];
}

interface Batch {
  batch: string;
  digest: string;
  files: { stage: string; unit: string }[];
}

/** The stages of one batching read the same file, which for a run with nothing to do is much of the work. */
const plans = new WeakMap<Batching, { version: string; batches: Batch[] }>();

async function readPlan(batching: Batching, file: string): Promise<Batch[]> {
  const version = await digestOfFile(file);
  if (plans.get(batching)?.version !== version) {
    const batches = await withDatabase({ views: { plan: [file] }, threads: 1 }, (db) =>
      readRows<Batch>(db, "FROM plan"),
    );
    plans.set(batching, { version, batches });
  }
  return plans.get(batching)!.batches;
}

/**
 * A stage whose queries run once for each batch, which they know as the variable `batch`. What it needs has to be
 * among the files or cut into the same batches. Each unit audits its own rows, so a key must not cross batches.
 */
export function batchedStage(
  batching: Batching,
  {
    key,
    checks = [],
    task,
    needsThread,
    memoryShare,
    ...stage
  }: SqlStage & Partial<Pick<Unit, "task" | "needsThread">>,
): Stage {
  const whole = sqlStage({ ...stage, checks: checks.filter(({ kind }) => kind !== "audit") });
  const audit = auditUnit(whole.name, { key, checks: checks.filter(({ kind }) => kind === "audit") });
  const queries = [...stage.queries, ...(audit?.queries ?? [])];
  const digested = [batching.stage, ...(batching.digested ?? [])];
  const cut = stage.needs.filter((need) => !batching.whole?.includes(need));

  async function plan(inputs: Datasets): Promise<Unit[]> {
    const batches = await readPlan(batching, inputs[batching.plan]![0]!);
    return batches.map(({ batch, digest, files }) => {
      const keysOf = (need: string): string[] =>
        batching.files.includes(need)
          ? files.filter((file) => file.stage === need).map((file) => file.unit)
          : [batch];
      return {
        key: batch,
        task: task ?? TRANSFORM,
        ...(needsThread && { needsThread }),
        ...(memoryShare && { memoryShare }),
        queries,
        settings: { ...stage.variables, ...audit?.settings, batch },
        subset: {
          units: Object.fromEntries(cut.map((need) => [need, keysOf(need)])),
          rows: Object.fromEntries(digested.map((name) => [name, digest])),
        },
      };
    });
  }
  return { ...whole, needs: [...new Set([...digested, ...stage.needs])], plan };
}
