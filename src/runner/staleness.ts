import { statSync } from "node:fs";
import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { digestOfFile } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import type { Lender } from "./borrow.js";
import { datasetsOf, inputDigests } from "./datasets.js";
import type { Retained, Stage, StageStore, StoreContext } from "./stage.js";
import { changesBetween } from "./stamp.js";
import type { FinishedUnit, Stamp, Unit } from "./unit.js";
import { readStageRecord, readUnits, type StageRecord, storedPlaces } from "./work.js";

export interface UnitState {
  unit: Unit;
  stamp: Stamp;
  /** Why the unit has to run. Empty when `finished` still holds. */
  reasons: string[];
  finished?: FinishedUnit;
  /** The source file was touched or moved but has the same content, so `finished` holds its new stat. */
  wasRehashed?: boolean;
}

/** A stage as it was last built, and the means to compare units with that. */
export interface StageState {
  stage: Stage;
  store?: StageStore;
  cached: Map<string, FinishedUnit>;
  /** Missing unless the stage was finished and audited. */
  readonly before?: StageRecord;
  /** Its units, each with why it has to run. */
  plan(): Promise<UnitState[]>;
  assess(units: Unit[], outputs?: FinishedUnit[]): Promise<UnitState[]>;
}

function unreadableSource(path: string, error: unknown): TracecastError {
  return new TracecastError("input", `Cannot read ${path}: ${messageOf(error)}.`);
}

/** `stat` changes whenever the file may have: the change time catches a rewrite that restores the modification time. */
export function describeSource(path: string): {
  name: string;
  path: string;
  stat: string;
  modifiedMs: number;
} {
  try {
    const { size, mtimeNs, mtimeMs, ctimeNs, ino } = statSync(path, { bigint: true });
    return {
      name: basename(path),
      path,
      stat: [size, mtimeNs, ctimeNs, ino].join(":"),
      modifiedMs: Number(mtimeMs),
    };
  } catch (error) {
    throw unreadableSource(path, error);
  }
}

/** Refuses a source file whose SHA-256 is not the one that a list gives for it. */
export function requireListedDigest({ source, listed }: Unit, digest: string): void {
  if (!listed || listed.digest === digest) return;
  throw new TracecastError(
    "input",
    `${source} differs from its entry in ${listed.list}. Copy it again or, if it was changed on purpose, update or remove that entry.`,
  );
}

async function assessUnit(unit: Unit, stamp: Stamp, finished?: FinishedUnit): Promise<UnitState> {
  const { source } = unit;
  if (!finished)
    return { unit, stamp, reasons: [source ? `new file (${basename(source)})` : "output missing"] };
  const reasons = changesBetween(finished.stamp, stamp);
  if (reasons.length > 0 || !source || !finished.source) return { unit, stamp, reasons, finished };

  const now = describeSource(source);
  const wasRehashed = now.stat !== finished.source.stat;
  const digest = wasRehashed
    ? await digestOfFile(source).catch((error: unknown) => {
        throw unreadableSource(source, error);
      })
    : finished.source.digest;
  requireListedDigest(unit, digest);
  if (digest !== finished.source.digest) return { unit, stamp, reasons: [`file changed (${now.name})`] };
  return { unit, stamp, reasons, finished: { ...finished, source: { ...now, digest } }, wasRehashed };
}

/** `upstream` are the finished units that the stage reads. */
export function readStageState(
  out: string,
  stage: Stage,
  upstream: FinishedUnit[],
  context: Omit<StoreContext, "cached"> & { forced?: Set<string> },
  lender?: Lender,
): StageState {
  const cached = readUnits(out, stage.name);
  const store = stage.openStore?.({ ...context, cached: [...cached.values()] });
  async function assess(units: Unit[], outputs: FinishedUnit[] = []): Promise<UnitState[]> {
    const read = [...upstream, ...outputs];
    const states: UnitState[] = [];
    for (const unit of units) {
      const stamp = context.stampOf(unit, inputDigests(unit, read));
      const own = await assessUnit(unit, stamp, cached.get(unit.key));
      states.push(own.reasons.length > 0 && lender?.units.has(unit.key) ? await borrow(own, lender) : own);
    }
    return states;
  }
  async function borrow(own: UnitState, { units, take }: Lender): Promise<UnitState> {
    const lent = await assessUnit(own.unit, own.stamp, units.get(own.unit.key));
    if (lent.reasons.length > 0) return cached.has(own.unit.key) ? own : { ...own, reasons: lent.reasons };
    const finished = await take(lent.finished!);
    if (finished) cached.set(finished.key, finished);
    return finished ? { ...own, reasons: [], finished } : own;
  }
  async function plan(): Promise<UnitState[]> {
    const units = await stage.plan(datasetsOf(upstream), context.store);
    if (stage.whyRenew && !context.forced?.has(stage.name)) return keepOrRenew(units);
    if (units.length > 0 || !stage.whenEmpty) return assess(units);
    const { stored = [], derived = [] } = store?.retained?.([]) ?? {};
    return assess(stored.length + derived.length > 0 ? [] : [stage.whenEmpty()]);
  }
  /** All of the earlier units are kept or none, so that they rest on one input. */
  async function keepOrRenew(units: Unit[]): Promise<UnitState[]> {
    const finished = own ? cached : lender?.record && lender.units;
    const earlier = units.flatMap((unit) => {
      const found = finished?.get(unit.key);
      return found && changesBetween(found.stamp, context.stampOf(unit, found.stamp.inputs)).length === 0
        ? found
        : [];
    });
    const readsToday = (unit: Unit, index: number): boolean =>
      isDeepStrictEqual(earlier[index]!.stamp.inputs, inputDigests(unit, upstream));
    if (earlier.length < units.length || units.every(readsToday)) return assess(units);
    const reason = await stage.whyRenew!(datasetsOf([...upstream, ...earlier]), context.store);
    if (reason === null)
      return assess(units.map((unit, index) => ({ ...unit, reads: earlier[index]!.stamp.inputs })));
    return (await assess(units)).map((state) =>
      state.reasons.length > 0 ? { ...state, reasons: [reason] } : state,
    );
  }
  const own = readStageRecord(out, stage.name);
  return {
    stage,
    store,
    cached,
    get before() {
      return lender?.isOpen ? lender.record : own;
    },
    plan,
    assess,
  };
}

/** A stage's units in the order in which they are read and published, wherever each came from. */
export function inOrder(planned: FinishedUnit[], retained: FinishedUnit[]): FinishedUnit[] {
  if (retained.length === 0) return planned;
  return [...planned, ...retained].sort((a, b) => (a.key < b.key ? -1 : 1));
}

/** The keys that the stage had when it was last built, and no longer has among these. */
export function droppedKeys(
  { stage, cached, before }: StageState,
  units: UnitState[],
  stored: Retained["stored"],
): string[] {
  const keys = new Set([
    stage.audit?.key,
    ...units.map(({ unit }) => unit.key),
    ...stored.map(({ key }) => key),
  ]);
  return (before?.units ?? [...cached.keys()]).filter((key) => !keys.has(key));
}

/** Why these units have to run. */
export function unitReasons({ cached, before }: StageState, units: UnitState[]): string[] {
  if (!before) return [cached.size > 0 ? "not finished" : "not built yet"];
  return [...new Set(units.flatMap(({ reasons }) => reasons))];
}

/** Why a stage of these units has to run, its audit aside. Empty when it is up to date. */
export function stageReasons(
  out: string,
  state: StageState,
  units: UnitState[],
  stored: Retained["stored"],
): string[] {
  const { cached, before } = state;
  if (!before) return unitReasons(state, units);
  const places = storedPlaces(out, stored);
  const isKnown = ({ key, files }: FinishedUnit): boolean =>
    (places[key] && before.stored?.[key] === places[key]) || isDeepStrictEqual(cached.get(key)?.files, files);
  return [
    ...unitReasons(state, units),
    ...stored.filter((unit) => !isKnown(unit)).map(({ key, source }) => `retained (${source?.name ?? key})`),
    ...droppedKeys(state, units, stored).map((key) => `removed (${cached.get(key)?.source?.name ?? key})`),
  ];
}

/** The state of the stage's audit over these outputs, if it has one. */
export async function assessAudit(
  { stage, assess }: StageState,
  outputs: FinishedUnit[],
): Promise<UnitState[]> {
  const states = await assess(stage.audit ? [stage.audit] : [], outputs);
  return states.map((state) => ({ ...state, reasons: state.reasons.map((reason) => `audit: ${reason}`) }));
}
