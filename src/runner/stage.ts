import type { Behind } from "./lineage.js";
import type { StageResult } from "./stage-result.js";
import type { Stamper } from "./stamp.js";
import type { Store } from "./store.js";
import type { FinishedUnit } from "./work.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Parquet files by the name of the dataset that they make up. */
export type Datasets = Record<string, string[]>;

/** The part of its stage's inputs that a unit reads. The unit stays fresh while the rest changes. */
export interface Share {
  /** By stage, the keys of the only units whose output it reads. For no key, the first gives the datasets' types. */
  units: Record<string, string[]>;
  /** By stage, a digest of the only rows that it reads there. */
  rows?: Record<string, string>;
}

export interface StoredFile {
  path: string;
  digest: string;
}

/** One independent piece of a stage, as plain data, so that any thread or machine can perform it. */
export interface Unit {
  /** Unique within its stage, and the same from run to run. */
  key: string;
  /** The module, relative to `dist/`, that exports this unit's `Task` as `perform`. */
  task: string;
  /** The files under `sql/` that the task runs, by the names that it knows them by. */
  queries: Record<string, string>;
  /** Every setting that can change the unit's output. */
  settings: Record<string, Json>;
  /** Past these the task refuses its input. They change no output, so a new value reruns nothing. */
  limits?: Record<string, number>;
  /** By dataset, what to say of it in its file's metadata. A new wording reruns nothing. */
  descriptions?: Record<string, string>;
  /** The raw file that the unit reads. */
  source?: string;
  /** The SHA-256 that the raw file has to have, and the list that says so. */
  listed?: { digest: string; list: string };
  /** By dataset, files of the store that it reads. They stand in for an input of that name. */
  stored?: Record<string, StoredFile[]>;
  share?: Share;
  /** The task computes in JavaScript or WebAssembly, so it needs a thread of its own. */
  needsThread?: boolean;
  /** It may take minutes whatever its input's size, so it is never queued behind another. */
  isLong?: boolean;
}

/** A unit with the places where it reads and writes in this run. */
export interface Assignment {
  /** Two assignments with the same ticket have the same output. */
  ticket: string;
  unit: Unit;
  inputs: Datasets;
  /** An empty folder. `NAME.parquet` or `NAME.7.parquet` there joins the dataset NAME. Other files are published as they are. */
  folder: string;
  /** An empty folder that is removed afterwards. */
  scratch: string;
  /** How many cores the unit may keep busy. */
  threads: number;
  /** What its DuckDB may hold before it spills. */
  memoryMb: number;
  /** For a review, how the stages before it went. */
  earlier?: StageResult[];
}

export interface Outcome {
  /** SHA-256 of the unit's source, taken while it was read. */
  sourceDigest?: string;
  /** What the user should hear on every run that uses this unit's output. */
  notices?: string[];
  /** By dataset. `source` counts the rows of the raw file. */
  rows?: Record<string, number>;
  /** What trained the unit's networks. */
  engine?: string;
  /** On a cluster, where the unit ran and how often it was lost before. */
  node?: string;
  retries?: number;
}

export type Task = (assignment: Assignment) => Promise<Outcome>;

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
  /** The dataset with the stage's name is published as a table. */
  isTable: boolean;
  /** It vouches for the stages that it needs, so `+x` takes it along when it takes all of those. */
  isCheck?: boolean;
  /** It looks back on the run. Of its needs it reads the tables that are built, and it reruns after any warning. */
  isReview?: boolean;
  plan(inputs: Datasets, store: Store): Unit[] | Promise<Unit[]>;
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
