import { printable, rounded, roundedShare } from "../figures.js";
import { groupsOf } from "../group-by.js";
import {
  groupName,
  outlookAdvice,
  outlookSentences,
  resourceTitle,
  unitsOf,
  verdictOf,
  waitName,
  wasteSentences,
} from "../report/load-words.js";
import type { Outlook, Summary } from "../report/summary.js";
import { indentedTable } from "./terminal.js";

const SHOWN_GROUPS = 5;

interface Facts {
  units: Record<string, string>;
  full: number;
  time_zone: string;
}

const indented = (sentences: string[]): string[] => sentences.map((sentence) => printable(`  ${sentence}`));

/** Whether there is enough of each resource, and what is wasted. */
export function loadParagraphs(
  { outlook, waste, totals }: Summary,
  { units, full, time_zone }: Facts,
): string[][] {
  const wholes = outlook.filter(({ group_by }) => group_by === "all");
  return [
    wholes.slice(0, 1).map(({ input_end }) => `The input ends on ${input_end} (${time_zone}).`),
    ...groupsOf(outlook, "resource").map(([resource, rows]) => {
      const [whole, groups] = [
        wholes.find((row) => row.resource === resource),
        rows.filter((row) => !wholes.includes(row)),
      ];
      const verdict = whole && verdictOf(whole);
      return [
        `${resourceTitle(rows[0]!, unitsOf(totals, units))}:${verdict ? ` ${verdict}.` : ""}`,
        ...indented(whole ? outlookSentences(whole, full, totals) : []),
        // Memory and nodes mostly follow the CPUs, so their groups show only where they have a size.
        ...groupLines(
          groups.filter(({ installed }) => installed !== null || ["cpu", "gpu"].includes(resource)),
          totals.length > 0,
        ),
      ];
    }),
    wholes.length > 0 ? outlookAdvice(outlook, totals) : [],
    ...waste.map((row) => ["Waste:", ...indented(wasteSentences(row, units))]),
  ];
}

function groupLines(groups: Outlook[], isFleet: boolean): string[] {
  if (groups.length === 0) return [];
  const columns: [string, (row: Outlook) => string][] = [
    ["group", (row) => groupName(row).slice(0, 40)],
    [isFleet ? "used" : "held", (row) => rounded(row.held_mean)],
  ];
  if (!isFleet)
    columns.push(
      ["waiting", (row) => rounded(row.queued_mean)],
      ["1 in 20 waited over", (row) => waitName(row.wait_p95_s)],
    );
  if (groups.some(({ level_day }) => level_day !== null))
    columns.push(["plan for", (row) => rounded(row.level_day)]);
  if (groups.some(({ status }) => status))
    columns.push(
      ["of installed", (row) => roundedShare(row.utilisation)],
      ["enough?", (row) => verdictOf(row) ?? "-"],
    );
  const more = groups.length - SHOWN_GROUPS;
  return [
    ...indentedTable(columns, groups.slice(0, SHOWN_GROUPS)),
    ...(more > 0 ? [`  The table outlook has ${more} more.`] : []),
  ];
}
