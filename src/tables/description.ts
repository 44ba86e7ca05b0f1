/** Its unit, or "" for none, and its meaning. */
export type ColumnDescription = readonly [unit: string, meaning: string];

export interface TableDescription {
  /** Completes "One row per". */
  grain: string;
  /** The column that says how far the table reaches. */
  time?: string;
  columns: Record<string, ColumnDescription>;
}

// Units that depend on the input. `describeTable` puts a format's own in their place.
export const CPU = "the input's CPU";
export const MEMORY = "the input's memory";
export const SERIES = "the series'";
export const USAGE = "the input's";
export const UTC = "UTC";
export const SHARE = "0 to 1";
