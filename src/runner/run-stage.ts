import { isDeepStrictEqual } from "node:util";
import { openLender } from "./borrow.js";
import { requireRoom } from "./disk.js";
import { matchModeToSource } from "./folder-mode.js";
import { performUnits, type StageContext } from "./perform-units.js";
import type { Stage } from "./stage.js";
import type { StageRun } from "./stage-result.js";
import {
  assessAudit,
  droppedKeys,
  inOrder,
  readStageState,
  stageReasons,
  type UnitState,
  unitReasons,
} from "./staleness.js";
import type { FinishedUnit } from "./unit.js";
import { closeStage, openStage, storedPlaces, writeUnitRecord } from "./work.js";

/** Brings one stage up to date: its planned units, then what the store adds to them, then its audit. */
export async function runStage(
  stage: Stage,
  upstream: FinishedUnit[],
  context: StageContext,
): Promise<StageRun> {
  const { out, from, signal, executor } = context;
  const force = context.forced.has(stage.name);
  const lender = from && !force ? await openLender(out, from, stage.name) : undefined;
  const state = readStageState(out, stage, upstream, context, lender);
  // Those of a stage without units change with the clock.
  const hasWarnings = context.earlier?.some(({ units, warnings }) => units === 0 && warnings.length > 0);
  const performed: FinishedUnit[] = [];
  let reasons: string[] = [];

  function begin(found: string[]): void {
    const wasOpen = reasons.length > 0;
    reasons = force ? ["forced"] : [...found, ...(hasWarnings ? ["a warning"] : [])];
    if (wasOpen || reasons.length === 0) return;
    context.onWork(stage.name, reasons);
    openStage(out, stage.name);
  }

  async function finish(states: UnitState[], found: string[]): Promise<FinishedUnit[]> {
    signal.throwIfAborted();
    const stale = states.filter((unit) => force || hasWarnings || unit.reasons.length > 0);
    const toRun = stale.map(({ unit }) => unit);
    if (stale.length > 0) requireRoom(stage.name, toRun, upstream, { ...context, slots: executor.slots });
    begin(found);
    const onDone = (done: number): void => context.onProgress(stage.name, done, stale.length);
    if (stale.length > 0) onDone(0);
    const done = await performUnits(stage.name, stale, upstream, context, onDone);
    performed.push(...done);
    const byKey = new Map(done.map((unit) => [unit.key, unit]));
    return states.map(({ unit, finished }) => byKey.get(unit.key) ?? finished!);
  }

  await state.store?.rescue?.();
  const plan = await state.plan();
  signal.throwIfAborted();
  const touched = plan.flatMap(({ unit, reasons, wasRehashed }) =>
    unit.source && (wasRehashed || reasons.length > 0 || lender?.taken.has(unit.key)) ? unit.source : [],
  );
  // What the lender retains may be more closed than any file that is left.
  const warning = matchModeToSource(out, [
    ...touched,
    ...(stage.files ?? []),
    ...(from && stage.openStore ? [from] : []),
  ]);
  if (warning) context.onWarning(warning);
  for (const { finished, wasRehashed } of plan) if (wasRehashed) writeUnitRecord(finished!);
  const planned = await finish(plan, unitReasons(state, plan));

  signal.throwIfAborted();
  await state.store?.save(planned);
  const retained = state.store?.retained?.(planned);
  const { stored = [], derived = [], notices = [] } = retained ?? {};
  const more = await state.assess(derived);
  const all = [...plan, ...more];
  const units = inOrder(planned, [...stored, ...(await finish(more, stageReasons(out, state, all, stored)))]);

  const audit = await assessAudit(state, units);
  if (reasons.length === 0) begin(unitReasons(state, audit));
  units.push(
    ...(reasons.length === 0
      ? audit.map(({ finished }) => finished!)
      : await performUnits(stage.name, audit, [...upstream, ...units], context)),
  );
  const borrowed = units.filter(
    ({ key }) =>
      key !== stage.audit?.key && lender?.taken.has(key) && !performed.some((unit) => unit.key === key),
  ).length;
  if (
    reasons.length > 0 ||
    lender?.isOpen ||
    !isDeepStrictEqual(state.before?.stored ?? {}, storedPlaces(out, units))
  )
    closeStage(out, stage.name, units);
  const dropped = retained?.isOn
    ? []
    : droppedKeys(state, all, stored).flatMap((key) => state.cached.get(key) ?? []);
  return { units, reasons, performed, borrowed, dropped, notices };
}
