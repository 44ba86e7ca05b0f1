import { fixed } from "../figures.js";
import { groupBy } from "../group-by.js";
import type { Comparison } from "../report/summary.js";
import { indentedTable } from "./terminal.js";

/** A lead of fewer standard errors than this could be the seeds' doing. */
const CLEAR_LEAD = 2;

/** A table for each series and way to look ahead, beside what the paper reported, and what it shows. */
export function comparisonParagraphs(
  rows: Comparison[],
  reported: Record<string, Record<string, number>>,
): string[][] {
  return [...groupBy(rows, ({ unique_id, ahead }) => `${unique_id}, ${ahead} ahead`)].map(
    ([title, group]) => {
      const figures = reported[group[0]!.grain];
      const columns: [string, (row: Comparison) => string][] = [
        ["model", (row) => row.model],
        ["labels", (row) => row.labels ?? ""],
        ["repeats", (row) => String(row.repeats)],
        ["MAPE %", (row) => fixed(row.mape_mean, 2)],
        ["sd", (row) => fixed(row.mape_sd, 2)],
        ["WAPE %", (row) => fixed(row.wape_mean, 2)],
      ];
      if (figures) columns.push(["paper's MAPE %", (row) => fixed(figures[row.model] ?? null, 2)]);
      return [`${title}, over ${group[0]!.n} buckets:`, ...indentedTable(columns, group), ...findings(group)];
    },
  );
}

function findings(group: Comparison[]): string[] {
  const naives = group.filter(({ model }) => model.endsWith("naive"));
  return group
    .filter(({ model }) => model === "igru_sd")
    .map(({ labels, lead, mape_mean }) => {
      const better = naives.filter((naive) => (naive.mape_mean ?? Infinity) < (mape_mean ?? 0));
      const loss =
        better.length > 0 ? `; igru_sd loses to ${better.map(({ model }) => model).join(" and ")}` : "";
      return `  With ${labels === "hindsight" ? "hindsight" : "as-of"} labels the split ${verdict(lead)}${loss}.`;
    });
}

function verdict(lead: number | null): string {
  if (lead === null) return "cannot be judged without the spread of several repeats";
  if (Math.abs(lead) < CLEAR_LEAD) return "makes no clear difference to the unsplit gru";
  return lead > 0 ? "beats the unsplit gru" : "does worse than the unsplit gru";
}
