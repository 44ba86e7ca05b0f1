// What every pipeline checks of its raw files as a whole, whatever their format.

import { TracecastError } from "../errors.js";
import type { Stage } from "../runner/stage.js";
import type { Datasets, FinishedUnit } from "../runner/unit.js";
import { sqlStage } from "../stages/sql-stage.js";
import { queryRows } from "../tables/database.js";
import { queriesIn } from "../tables/query.js";
import type { InputSettings } from "./settings.js";

const HOUR_MS = 3_600_000;

const sql = queriesIn("formats");

/** `stages` are those that read raw files. */
export function inputChecks(settings: InputSettings, stages: Stage[], isUsage: boolean): Stage[] {
  const { warn_h, fail_h } = settings.freshness;
  const needs = stages.map(({ name }) => name);
  const checks = [
    sqlStage({
      queries: [sql.table("rejects")],
      needs,
      checks: [sql.refusal("checks/too_many_rejects"), sql.warning("checks/rejects")],
    }),
    ...(warn_h === undefined && fail_h === undefined ? [] : [freshnessStage(settings, needs, isUsage)]),
  ];
  return checks.map((stage) => ({ ...stage, isCheck: true }));
}

/** It has no units, because its verdict changes with the clock. */
function freshnessStage(settings: InputSettings, needs: string[], isUsage: boolean): Stage {
  const { by, warn_h = Infinity, fail_h = Infinity } = settings.freshness;
  return {
    name: "freshness",
    needs,
    queries: [],
    isTable: false,
    plan: () => [],
    async inspect(units, datasets) {
      const newestMs = by === "files" ? newestFileMs(units) : await newestRowMs(datasets, isUsage);
      const ageH = (Date.now() - newestMs) / HOUR_MS;
      const finding = (key: string, limit: number): string =>
        `The input's newest ${by === "files" ? "file" : "row"} is from ${new Date(newestMs).toISOString().slice(0, 16)}Z, ${ageH.toFixed(1)} hours ago, past freshness.${key} (${limit}). Check the job that delivers it.`;
      if (ageH > fail_h) throw new TracecastError("input", finding("fail_h", fail_h));
      return { warnings: ageH > warn_h ? [finding("warn_h", warn_h)] : [] };
    },
  };
}

function newestFileMs(units: FinishedUnit[]): number {
  const times = units
    .map(({ source }) => source?.modifiedMs ?? 0)
    .filter((ms) => ms < Date.now() + 24 * HOUR_MS);
  return times.reduce((newest, ms) => Math.max(newest, ms), 0);
}

async function newestRowMs(datasets: Datasets, isUsage: boolean): Promise<number> {
  const name = isUsage ? "file_machines" : "series" in datasets ? "series" : "file_jobs";
  const [row] = await queryRows<{ newest_ms: number | null }>(`formats/freshness/${name}.sql`, {
    views: { [name]: datasets[name]! },
  });
  return row!.newest_ms ?? 0;
}
