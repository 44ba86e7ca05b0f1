import type { z } from "zod";
import type { JobInput } from "../demand/label-stages.js";
import type { FileKind } from "../files/find-files.js";
import type { UsageInput } from "../machines/usage-stages.js";
import type { Stage } from "../runner/stage.js";
import type { Json } from "../runner/unit.js";
import type { TableDescription } from "../tables/description.js";
import type { InputSettings, SourceSettings } from "./settings.js";

/** A pipeline's input. Paths are absolute. */
export interface Input {
  source: string;
  out: string;
  settings: InputSettings;
  format: Format;
}

/** All about one kind of input. Nothing outside a format's folder knows it but by this. */
export interface Format {
  /** The value of `source.format`. */
  name: string;
  /** The keys under `source` that it reads beside those that every format does, and the values of those not set. */
  settings?: z.ZodRawShape;
  defaults?: Record<string, Json>;
  /** What is wrong with its `source.columns`, whose form differs between formats. */
  checkColumns?(columns: object): string | undefined;
  /** The time zone that the source itself names, for a pipeline that sets none. */
  timeZone?(source: string, out: string): string | undefined;
  /** The unit of each resource that its tasks can request. */
  units?(source: SourceSettings): Record<string, string>;
  /** The default of `limits.unpacked_gb`, if not 20. */
  unpackedGb?: number;

  /** From raw files to the datasets below. Only the stages that read raw files need no other. */
  stages(input: Input): Stage[];
  /** What those stages end in: jobs, machine usage or both. Without either, they end in the table `series`. */
  jobs?: JobInput;
  usage?: UsageInput;
  /** Of the tables that only it has. */
  tables?: Record<string, TableDescription>;

  init: Init;
}

/** How `init` knows a format: by the source as a whole, or else by one file's first lines, or else by its first rows. */
export interface Init {
  bySource?(source: string, files: string[]): Recognised | undefined;
  byLines?(lines: string[]): Recognised | undefined;
  byTable?(table: TableHead): Recognised | undefined;
  /** Whether a line is its header, and not a title above that. */
  isHeader?(line: string): boolean;
  /** The files that it reads in a folder, if not all. */
  files?: FileKind;
  /** The bundled pipeline that a draft starts from. */
  pipeline?: string;
  /** For a format that takes too long to try. */
  preview?(source: string): Preview;
}

export interface TableHead {
  names: string[];
  /** By name, the first cells that are not blank. */
  cells: Map<string, string[]>;
  /** What the user has set `source.columns` to. */
  mapping: Record<string, string>;
  hasSiblings: boolean;
}

/** Settings by their dotted keys, each with the comment that says why. */
export type Guesses = Record<string, [value: Json, why?: string]>;

export interface Recognised {
  /** Completes "Recognised". */
  what: string;
  /** A format that is sure goes before a guess, and that before one that is unlikely. */
  isGuess?: boolean;
  isUnlikely?: boolean;
  /** What keeps the source from being read so. Completes "it". */
  lacks?: string;
  columns?: Record<string, string>;
  /** What to add to the draft. */
  settings?: Guesses;
  /** The files that trying the whole source reads, where one file cannot be tried alone. */
  tried?: string[];
}

/** What a first try of a source found. */
export interface Preview {
  /** What was read, in a sentence. */
  found?: string;
  /** The first of it, under a row of names. */
  rows?: string[][];
  /** What a run will compute. */
  results: string[];
  notices: string[];
  span_s?: number;
  /** Too short for hourly forecasts. */
  is_short?: boolean;
  is_percent?: boolean;
}
