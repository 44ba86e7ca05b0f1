import type { Query } from "../tables/query.js";
import type { Stamper } from "./stamp.js";
import type { Store } from "./store.js";
import type { Datasets, FinishedUnit, Unit } from "./unit.js";

/** By stage: the stages above it that changed after it was made, and the selector that brings it up to date. */
export type Behind = Record<string, { inputs: string[]; select: string }>;

export interface Remarks {
  notices?: string[];
  /** Shown even by a quiet run. */
  warnings?: string[];
}

export interface StoreContext {
  store: Store;
  /** The stage's units that earlier runs finished. */
  cached: FinishedUnit[];
  stampOf: Stamper;
  /** A folder that is removed after the run. */
  scratch: string;
  /** Whether today's settings and input would give these stages as they are. A selection may leave them otherwise. */
  areUpToDate(stages: string[]): Promise<boolean>;
}

/** What counts of the raw files that the source no longer has. */
export interface Retained {
  isOn: boolean;
  /** Entries of the store that count as they are, and units that make what counts of others. */
  stored: FinishedUnit[];
  derived: Unit[];
  notices: string[];
}

/** A stage's dealings with the store in one run. */
export interface StageStore {
  /** Stores those of the cached units that should be there, before the run replaces any. */
  rescue?(): Promise<void>;
  /** Stores the planned units, once they are finished. It may refuse them. */
  save(planned: FinishedUnit[]): Promise<void>;
  /** Writes nothing. */
  retained?(planned: FinishedUnit[]): Retained;
}

export interface Stage {
  name: string;
  /** The stages whose datasets this one reads. They come earlier in the pipeline. */
  needs: string[];
  /** All that its units may run. Each of the kind `table` is published. */
  queries: Query[];
  /** The table with the stage's name is a result, and no intermediate one. */
  isTable: boolean;
  /** Stages that do its work, so that selecting it selects them. */
  parts?: string[];
  /** It vouches for the stages that it needs, so `+x` takes it along when it takes all of those. */
  isCheck?: boolean;
  /** A check without which nothing that it reads is published, so it goes along with whatever rests on one of its needs. */
  isAudit?: boolean;
  /** Files beside the source whose content reaches its output. */
  files?: string[];
  /** It looks back on the run. Of its needs it reads the tables that are built, and it reruns after a warning of the clock. */
  isReview?: boolean;
  plan(inputs: Datasets, store: Store): Unit[] | Promise<Unit[]>;
  /**
   * For a stage whose output may outlast its input, as trained models do. It is asked when nothing but the input has
   * changed, with today's inputs and the earlier output. Without a reason, that output is kept.
   */
  whyRenew?(datasets: Datasets, store: Store): Promise<string | null>;
  openStore?(context: StoreContext): StageStore;
  /** Stands in when there is no other unit. */
  whenEmpty?(): Unit;
  /** Runs last, over the stage's inputs and outputs. If it fails, the outputs are never used. */
  audit?: Unit;
  /** Looks at the stage's inputs and outputs on every run, even when it is up to date. It may fail the run. */
  inspect?(units: FinishedUnit[], datasets: Datasets): Remarks | Promise<Remarks>;
  /** For a stage that publishes a page: its text, with a notice of what is behind in place of any earlier one. */
  markBehind?(text: string, behind: Behind): string;
}

/** The queries whose rows a stage writes. */
export const outputsOf = ({ queries }: Stage): Query[] => queries.filter(({ kind }) => kind === "table");
