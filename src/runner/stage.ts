export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Parquet files by the name of the dataset that they make up. */
export type Datasets = Record<string, string[]>;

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
  /** The raw file that the unit reads. */
  source?: string;
  /** The task computes in JavaScript or WebAssembly, so it needs a thread of its own. */
  needsThread?: boolean;
}

/** A unit with the places where it reads and writes in this run. */
export interface Assignment {
  unit: Unit;
  inputs: Datasets;
  /** An empty folder. `NAME.parquet` there joins the dataset NAME; files in subfolders are published as they are. */
  folder: string;
  /** An empty folder that is removed afterwards. */
  scratch: string;
  /** How many cores the unit may keep busy. */
  threads: number;
}

export interface Outcome {
  /** SHA-256 of the unit's source, taken while it was read. */
  sourceDigest?: string;
  /** What the user should hear on every run that uses this unit's output. */
  notices?: string[];
}

export type Task = (assignment: Assignment) => Promise<Outcome>;

export interface Stage {
  name: string;
  /** The stages whose datasets this one reads. They come earlier in the pipeline. */
  needs: string[];
  /** The dataset with the stage's name is published as a table. */
  isTable: boolean;
  plan(inputs: Datasets): Unit[] | Promise<Unit[]>;
  /** Runs last, over the stage's inputs and outputs. If it fails, the outputs are never used. */
  audit?: Unit;
}
