import type { Datasets, Stage, Unit } from "../runner/stage.js";
import type { Store } from "../runner/store.js";
import { readRows, withDatabase } from "../tables/database.js";
import { auditUnit, type Checks, type SqlStage, sqlStage } from "./sql-stage.js";

/** A way to cut the work of some stages into the same batches. */
export interface Batching {
  /** The stage that cuts. Its dataset `plan` has a row for each batch. */
  stage: string;
  plan: string;
  /** The stages with a unit for each raw file, of which a batch reads those that the plan lists. */
  files: string[];
}

interface Batch {
  batch: string;
  digest: string;
  files: { stage: string; unit: string }[];
}

/**
 * A stage whose queries run once for each batch, which they know as the variable `batch`. What it needs has to be
 * among the files or cut into the same batches. Each unit audits its own rows, so a key must not cross batches.
 */
export function batchedStage(batching: Batching, stage: SqlStage): Stage {
  const { notices, refusals, ...ownChecks }: Checks = stage.checks ?? {};
  const whole = sqlStage({ ...stage, checks: notices || refusals ? { notices, refusals } : undefined });
  const audit = auditUnit(whole.name, ownChecks);
  const audits = Object.entries(audit.queries).map(([name, path]) => [`audit_${name}`, path]);

  async function plan(inputs: Datasets, store: Store): Promise<Unit[]> {
    const [unit] = await whole.plan(inputs, store);
    const batches = await withDatabase({ views: { plan: inputs[batching.plan]! }, threads: 1 }, (db) =>
      readRows<Batch>(db, "FROM plan"),
    );
    return batches.map(({ batch, digest, files }) => {
      const keysOf = (need: string): string[] =>
        batching.files.includes(need)
          ? files.filter((file) => file.stage === need).map((file) => file.unit)
          : [batch];
      return {
        key: batch,
        task: unit!.task,
        queries: { ...unit!.queries, ...Object.fromEntries(audits) },
        settings: { ...unit!.settings, ...audit.settings, batch },
        share: {
          units: Object.fromEntries(stage.needs.map((need) => [need, keysOf(need)])),
          rows: { [batching.stage]: digest },
        },
      };
    });
  }
  return { ...whole, needs: [batching.stage, ...stage.needs], plan };
}
