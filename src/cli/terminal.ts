import { printable } from "../figures.js";

export function warn(warning: string, prefix = "tracecast:"): void {
  console.error(printable(`${prefix} Warning: ${warning}`));
}

const NUMBER_OR_BLANK = /^([+-]?[\d,.]+(e[+-]?\d+)?%?|NULL|-|)$/;

/** Lines of aligned columns under a ruled header. Columns of numbers align right. */
export function formatTable(header: string[], rows: string[][]): string[] {
  const cells = [header, ...rows].map((row) => row.map(printable));
  const widths = header.map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]!.length), 0),
  );
  const numeric = header.map((_, column) => rows.every((row) => NUMBER_OR_BLANK.test(row[column]!)));
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return cells.map((row) =>
    row
      .map((cell, column) =>
        numeric[column] ? cell.padStart(widths[column]!) : cell.padEnd(widths[column]!),
      )
      .join("  ")
      .trimEnd(),
  );
}

const SHOWN_REASONS = 3;

export function formatReasons(reasons: string[]): string {
  const more = reasons.length - SHOWN_REASONS;
  return [...reasons.slice(0, SHOWN_REASONS), ...(more > 0 ? [`${more} more`] : [])].join("; ");
}

/** A table inside a paragraph, from each column's heading and cell. */
export function indentedTable<Row>(columns: [string, (row: Row) => string][], rows: Row[]): string[] {
  const cells = rows.map((row) => columns.map(([, cell]) => cell(row)));
  return formatTable(
    columns.map(([heading]) => heading),
    cells,
  ).map((line) => `  ${line}`);
}
