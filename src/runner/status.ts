import { TracecastError } from "../errors.js";
import { checkFormat } from "./output-folder.js";
import { isPublished, type Origin } from "./publish.js";
import { selectStages } from "./select.js";
import type { Stage } from "./stage.js";
import { assessStage, type Stamper } from "./staleness.js";
import { createStamper } from "./stamp.js";
import { type FinishedUnit, readStage } from "./work.js";

export interface RunRequest {
  stages: Stage[];
  out: string;
  origin: Origin;
  /** The text of `views.sql`, for the tables that are published. */
  viewsOf?(tables: string[]): string;
  /** Selectors, as `selectStages` reads them. */
  select: string[];
  /** Run the selected stages even if they are up to date. */
  force: boolean;
}

export interface StageStatus {
  name: string;
  /** Why the stage would run. Empty when it is up to date. */
  reasons: string[];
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
  { needs, isReview }: Stage,
  stages: Stage[],
  built: Map<string, FinishedUnit[]>,
): FinishedUnit[] {
  const read = isReview
    ? stages.filter(({ name, isTable }) => isTable && needs.includes(name)).map(({ name }) => name)
    : needs;
  return read.flatMap((need) => built.get(need) ?? []);
}

/** What a run would do, and why. Writes nothing. */
export async function stageStatuses(request: RunRequest): Promise<StageStatus[]> {
  const { stages, out, force } = request;
  checkFormat(out);
  const selected = selectStages(stages, request.select);
  const built = unselectedInputs(request, selected);
  const stampOf = createStamper();
  const stale = new Set<string>();
  const statuses: StageStatus[] = [];

  for (const stage of stages.filter(({ name }) => selected.has(name))) {
    const staleNeeds = stage.needs.filter((need) => stale.has(need));
    const reasons = force
      ? ["forced"]
      : await ownReasons(request, stage, built, staleNeeds.length > 0, stampOf);
    const units = readStage(out, stage.name);
    if (units) built.set(stage.name, units);
    if (units && staleNeeds.length > 0 && !force)
      reasons.push(`follows ${(stage.isReview ? staleNeeds.slice(0, 1) : staleNeeds).join(", ")}`);
    if (!units && reasons.length === 0) reasons.push("not built yet");
    if (reasons.length > 0) stale.add(stage.name);
    else if (!isPublished(out, stage, units!)) reasons.push("built but not published");
    statuses.push({ name: stage.name, reasons });
  }
  return statuses;
}

async function ownReasons(
  { out, stages }: RunRequest,
  stage: Stage,
  built: Map<string, FinishedUnit[]>,
  inputsWillChange: boolean,
  stampOf: Stamper,
): Promise<string[]> {
  if (!stage.isReview && !stage.needs.every((need) => built.has(need))) return [];
  try {
    const upstream = upstreamOf(stage, stages, built);
    return (await assessStage(out, stage, upstream, stampOf)).reasons;
  } catch (error) {
    if (!(error instanceof TracecastError)) throw error;
    return inputsWillChange ? [] : [`would fail: ${error.message}`];
  }
}
