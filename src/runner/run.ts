import { rmSync } from "node:fs";
import { TracecastError } from "../errors.js";
import type { Executor } from "./executor.js";
import { lockFolder } from "./lock.js";
import { claimFolder, statePath } from "./output-folder.js";
import { publish, readManifest } from "./publish.js";
import { runStage, type StageContext } from "./run-stage.js";
import { selectStages } from "./select.js";
import { createStamper } from "./stamp.js";
import { type RunRequest, type StageStatus, unselectedInputs } from "./status.js";
import { type FinishedUnit, removeAllBut } from "./work.js";

export interface StageResult extends StageStatus {
  elapsedMs: number;
  notices: string[];
}

export interface RunObserver {
  onProgress: StageContext["onProgress"];
  onStage(result: StageResult): void;
}

/**
 * Runs the selected stages that are stale, and publishes them together. A failed run replaces nothing
 * that a good run published; until there has been one, it publishes the stages that it did finish.
 */
export async function runStages(
  request: RunRequest,
  executor: Executor,
  observer: RunObserver,
): Promise<void> {
  const { stages, out, force } = request;
  const selected = selectStages(stages, request.select);
  claimFolder(out);
  const held = readManifest(out);
  if (held?.from_good_run && held.kind !== request.origin.kind && !force) {
    throw new TracecastError(
      "usage",
      `${out} holds ${held.kind}, which ${request.origin.kind} would replace. Choose another --out, or run with --force.`,
    );
  }
  const unlock = await lockFolder(out);
  const built = new Map<string, FinishedUnit[]>();
  const clearStaging = (): void => rmSync(statePath(out, "staging"), { recursive: true, force: true });
  try {
    // A killed run leaves its unfinished units there.
    clearStaging();
    const given = unselectedInputs(request, selected);
    const context = { out, force, executor, stampOf: createStamper(), onProgress: observer.onProgress };
    for (const stage of stages.filter(({ name }) => selected.has(name))) {
      const startedMs = Date.now();
      const upstream = stage.needs.flatMap((need) => built.get(need) ?? given.get(need)!);
      const { units, reasons } = await runStage(stage, upstream, context);
      built.set(stage.name, units);
      const notices = units.flatMap((unit) => unit.notices);
      observer.onStage({ name: stage.name, reasons, notices, elapsedMs: Date.now() - startedMs });
    }
    publish(request, built, true);
    removeAllBut(
      statePath(out, "work"),
      stages.map((stage) => stage.name),
    );
  } catch (error) {
    const hasTables = stages.some((stage) => stage.isTable && built.has(stage.name));
    if (hasTables && !readManifest(out)?.from_good_run) publish(request, built, false);
    throw error;
  } finally {
    await executor.close();
    clearStaging();
    unlock();
  }
}
