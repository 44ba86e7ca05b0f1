// The plain data that passes between a run and whatever performs its units.

import type { Query } from "../tables/query.js";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Parquet files by the name of the dataset that they make up. */
export type Datasets = Record<string, string[]>;

/** The part of its stage's inputs that a unit reads. The unit stays fresh while the rest changes. */
export interface Subset {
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
  /** In the order in which they run. */
  queries: Query[];
  /** Every setting and variable that can change the unit's output. */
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
  subset?: Subset;
  /** In place of all its inputs' digests: by name, one of the rows that it reads, or null for a whole dataset. */
  reads?: Record<string, string | null>;
  /** The task computes in JavaScript or WebAssembly, so it needs a thread of its own. */
  needsThread?: boolean;
  /** How much of a unit's memory it gets, if its queries would fill it all and lose little by spilling. */
  memoryShare?: number;
  /** It may take minutes whatever its input's size, so it is never queued behind another. */
  isLong?: boolean;
}

/** A unit with the places where it reads and writes in this run. */
export interface Assignment {
  /** Two assignments with the same cacheKey have the same output. */
  cacheKey: string;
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
  /** The same, even on a quiet run. */
  warnings?: string[];
  /** By dataset. `source` counts the rows of the raw file. */
  rows?: Record<string, number>;
  /** What trained the unit's networks. */
  engine?: string;
  /** On a cluster, where the unit ran and how often it was lost before. */
  node?: string;
  retries?: number;
}

export type Task = (assignment: Assignment) => Promise<Outcome>;

/** All that a unit's output depends on, apart from its source file. It is readable, so it can say what changed. */
export interface Stamp {
  sql: Record<string, string>;
  code: string;
  settings: Record<string, Json>;
  inputs: Record<string, string>;
}

export interface UnitRecord extends Omit<Outcome, "sourceDigest"> {
  key: string;
  /** Format version 1 recorded neither this nor the source's path. */
  task?: string;
  stamp: Stamp;
  source?: { name: string; path?: string; digest: string; stat: string; modifiedMs: number };
  /** By path within the unit's folder. */
  files: Record<string, { bytes: number; digest: string }>;
}

export interface FinishedUnit extends UnitRecord {
  stage: string;
  folder: string;
}

export interface StageResult {
  name: string;
  /** Why the stage ran. Empty when it was up to date. */
  reasons: string[];
  notices: string[];
  warnings: string[];
  elapsedMs: number;
  /** Its units, audit aside, and how many of them ran or were copied from another output folder. */
  units: number;
  performed: number;
  borrowed: number;
  /** On a cluster, where those ran and how often one was lost. */
  nodes: string[];
  retries: number;
  /** In the stage's table, or in the raw files that it reads, or else in its largest dataset. */
  rows: number;
  engines: string[];
  /** An earlier run built it, and this one's selection left it out. */
  wasLeftOut?: boolean;
}
