// What every pipeline checks of its raw files as a whole, whatever their format.

import { TracecastError } from "../errors.js";
import type { Datasets, Stage } from "../runner/stage.js";
import type { FinishedUnit } from "../runner/work.js";
import { readRows, readSql, withDatabase } from "../tables/database.js";
import { type Settings, targetsMachines } from "./settings.js";
import { sqlStage } from "./sql-stage.js";

const HOUR_MS = 3_600_000;

/** `ingests` are the stages that read raw files. */
export function inputChecks(settings: Settings, ingests: string[]): Stage[] {
  const { warn_h, fail_h } = settings.freshness;
  const checks = [
    sqlStage({
      sql: ["trace/rejects.sql"],
      needs: ingests,
      checks: {
        refusals: "too_many_rejects",
        notices: "rejects",
        settings: { source: { max_reject_share: settings.source.max_reject_share } },
      },
    }),
    ...(warn_h === undefined && fail_h === undefined ? [] : [freshnessStage(settings, ingests)]),
  ];
  return checks.map((stage) => ({ ...stage, isCheck: true }));
}

/** It has no units, because its verdict changes with the clock. */
function freshnessStage(settings: Settings, ingests: string[]): Stage {
  const { by, warn_h = Infinity, fail_h = Infinity } = settings.freshness;
  return {
    name: "freshness",
    needs: ingests,
    isTable: false,
    plan: () => [],
    async inspect(units, datasets) {
      const newestMs = by === "files" ? newestFileMs(units) : await newestRowMs(settings, datasets);
      const ageH = (Date.now() - newestMs) / HOUR_MS;
      const finding = (key: string, limit: number): string =>
        `The input's newest ${by === "files" ? "file" : "row"} is from ${new Date(newestMs).toISOString().slice(0, 16)}Z, ${ageH.toFixed(1)} hours ago, past freshness.${key} (${limit}). Check the job that delivers it.`;
      if (ageH > fail_h) throw new TracecastError("input", finding("fail_h", fail_h));
      return { warnings: ageH > warn_h ? [finding("warn_h", warn_h)] : [] };
    },
  };
}

function newestFileMs(units: FinishedUnit[]): number {
  return units.reduce((newest, { source }) => Math.max(newest, source?.modifiedMs ?? 0), 0);
}

async function newestRowMs(settings: Settings, datasets: Datasets): Promise<number> {
  const name = targetsMachines(settings) ? "file_machines" : "series" in datasets ? "series" : "file_jobs";
  const [row] = await withDatabase({ views: { [name]: datasets[name]! } }, (db) =>
    readRows<{ newest_ms: number | null }>(db, readSql(`freshness/${name}.sql`)),
  );
  return row!.newest_ms ?? 0;
}
