import type { StageResult } from "./stage-result.js";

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

/** What a stage can know of a unit that has finished. */
export interface Finished {
  key: string;
  stamp: { settings: Unit["settings"] };
  source?: { name: string; digest: string; modifiedMs: number };
}

export interface Remarks {
  notices?: string[];
  /** Shown even by a quiet run. */
  warnings?: string[];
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
  plan(inputs: Datasets): Unit[] | Promise<Unit[]>;
  /** Of the finished units that the plan no longer lists, those that still count. Without this, none does. */
  retain?<Kept extends Finished>(unplanned: Kept[]): Kept[];
  /** Stands in when there is no other unit. */
  whenEmpty?(): Unit;
  /** Runs last, over the stage's inputs and outputs. If it fails, the outputs are never used. */
  audit?: Unit;
  /** Looks at the stage's inputs and outputs on every run, even when it is up to date. It may fail the run. */
  inspect?(units: Finished[], datasets: Datasets): Remarks | Promise<Remarks>;
}
