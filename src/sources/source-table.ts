export interface SourceFile {
  name: string;
  path: string;
  /** The file's place in its table. Consecutive parts cover consecutive time. */
  part: number;
}

/** One raw table of a format. Its SQL is in `sql/sources/<format>/<name>/`. */
export interface SourceTable {
  name: string;
  /** The queries under `sql/` for the canonical datasets of each file, besides its row of `file_totals`. */
  sql: string[];
  /** What the results lack without this table. A table without it is required. */
  whenAbsent?: string;
  /** A query under `sql/notices/` over its datasets. */
  notices?: string;
  files: SourceFile[];
}
