export interface Column {
  name: string;
  /** A name that is accepted in its place. */
  alias?: string;
  isOptional?: boolean;
  isNumber?: boolean;
}

/** The columns of each kind of long table that a user can bring. The first is the id and the second the time. */
export const TABLE_LAYOUTS = {
  series: [{ name: "unique_id" }, { name: "ds" }, { name: "y", isNumber: true }],
  machines: [
    { name: "machine_id" },
    { name: "ts", alias: "bucket_start" },
    { name: "cpu", isNumber: true },
    { name: "memory", isNumber: true, isOptional: true },
    { name: "disk", isNumber: true, isOptional: true },
  ],
} satisfies Record<string, Column[]>;

export type LayoutName = keyof typeof TABLE_LAYOUTS;

export const isParquet = (path: string): boolean => /\.(parquet|pq)(\.gz)?$/i.test(path);

/** Sets aside letter case and punctuation, so that "Unique ID" is `unique_id`. */
export function plainName(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join("_");
}

/** Where the column stands among a file's names, or -1. */
export function positionOf({ name, alias }: Column, names: string[]): number {
  const plain = names.map(plainName);
  return plain.indexOf(plain.includes(name) ? name : (alias ?? name));
}

/** A header names the id and the time, which a title above it is unlikely to do. */
export function isHeaderOf(columns: Column[], line: string): boolean {
  const words = `_${plainName(line)}_`;
  return columns
    .slice(0, 2)
    .every(({ name, alias = name }) => [name, alias].some((word) => words.includes(`_${word}_`)));
}
