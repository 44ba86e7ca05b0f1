import { TracecastError } from "../errors.js";
import { stagesReadBy } from "./lineage.js";
import { readCurrentBuild } from "./manifest.js";
import { checkFormat, statePath } from "./output-folder.js";
import { isPublished } from "./publish.js";
import type { RunRequest } from "./request.js";
import { selectStages, stagesToRun } from "./select.js";
import type { Stage, StoreContext } from "./stage.js";
import { assessAudit, inOrder, readStageState, stageReasons, unitReasons } from "./staleness.js";
import { createStamper } from "./stamp.js";
import { findStore } from "./store.js";
import type { FinishedUnit } from "./unit.js";
import { readStage } from "./work.js";

export interface StageStatus {
  name: string;
  /** Why the stage would run. Empty when it is up to date. */
  reasons: string[];
  /** It is up to date in the folder that the run borrows from. */
  isBorrowed?: boolean;
}

/** The finished output of the stages that a selection reads but leaves out. */
export function unselectedInputs(
  { stages, out }: RunRequest,
  selected: Set<string>,
): Map<string, FinishedUnit[]> {
  const found = new Map<string, FinishedUnit[]>();
  for (const stage of stages.filter(({ name }) => selected.has(name))) {
    for (const need of stage.needs.filter((name) => !selected.has(name))) {
      const units = readStage(out, need);
      if (!units && stage.isReview) continue;
      if (!units) {
        throw new TracecastError(
          "usage",
          `${stage.name} reads ${need}, which is not built in ${out}. Use --select +${stage.name} to build what it needs first.`,
        );
      }
      found.set(need, units);
    }
  }
  return found;
}

/** The finished units that a stage reads. */
export function upstreamOf(
  stage: Stage,
  stages: Stage[],
  built: Map<string, FinishedUnit[]>,
): FinishedUnit[] {
  return stagesReadBy(stage, stages).flatMap((need) => built.get(need) ?? []);
}

export const NOT_PUBLISHED = "built but not published";

/** What a run would do, and why. Writes nothing. */
export async function stageStatuses(request: RunRequest): Promise<StageStatus[]> {
  const own = await statusesIn(request);
  if (!request.from) return own;
  const lent = await statusesIn({ ...request, out: request.from });
  return own.map(({ name, reasons }, index) => {
    const there = lent[index]!.reasons.filter((reason) => reason !== NOT_PUBLISHED);
    if (reasons.length === 0) return { name, reasons };
    return there.length === 0 ? { name, reasons: [], isBorrowed: true } : { name, reasons: there };
  });
}

async function statusesIn(request: RunRequest): Promise<StageStatus[]> {
  const { stages, out } = request;
  checkFormat(out);
  const forced = request.force ? selectStages(stages, request.select) : new Set();
  const selected = stagesToRun(request);
  const built = unselectedInputs(request, selected);
  const build = readCurrentBuild(out);
  const context = {
    store: findStore(out, request.source),
    stampOf: createStamper(),
    scratch: statePath(out, "scratch"),
    areUpToDate: async () => true,
  };
  const stale = new Set<string>();
  const statuses: StageStatus[] = [];

  for (const stage of stages.filter(({ name }) => selected.has(name))) {
    const force = forced.has(stage.name);
    const staleNeeds = stage.needs.filter((need) => stale.has(need));
    const reasons = force
      ? ["forced"]
      : await ownReasons(request, stage, built, staleNeeds.length > 0, context);
    const units = readStage(out, stage.name);
    if (units) built.set(stage.name, units);
    if (units && staleNeeds.length > 0 && !force)
      reasons.push(`follows ${(stage.isReview ? staleNeeds.slice(0, 1) : staleNeeds).join(", ")}`);
    if (!units && reasons.length === 0) reasons.push("not built yet");
    if (reasons.length > 0) stale.add(stage.name);
    else if (!isPublished(out, build, stage, units!)) reasons.push(NOT_PUBLISHED);
    statuses.push({ name: stage.name, reasons });
  }
  return statuses;
}

async function ownReasons(
  { out, stages }: RunRequest,
  stage: Stage,
  built: Map<string, FinishedUnit[]>,
  inputsWillChange: boolean,
  context: Omit<StoreContext, "cached">,
): Promise<string[]> {
  if (!stage.isReview && !stage.needs.every((need) => built.has(need))) return [];
  try {
    const state = readStageState(out, stage, upstreamOf(stage, stages, built), context);
    const plan = await state.plan();
    const planned = plan.flatMap(({ finished }) => finished ?? []);
    const { stored = [], derived = [] } = state.store?.retained?.(planned) ?? {};
    const more = await state.assess(derived);
    const reasons = stageReasons(out, state, [...plan, ...more], stored);
    if (reasons.length > 0) return reasons;
    const outputs = inOrder(planned, [...stored, ...more.map(({ finished }) => finished!)]);
    return unitReasons(state, await assessAudit(state, outputs));
  } catch (error) {
    // Its inputs may still have the columns of an older release.
    if (inputsWillChange) return [];
    if (!(error instanceof TracecastError)) throw error;
    return [`would fail: ${error.message}`];
  }
}
