// The report's answer for a log of jobs: whether there is enough, and what is wasted.

import { rounded, roundedShare } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { Context } from "./context.js";
import { type Content, figure, html, table } from "./html.js";
import {
  groupName,
  outlookAdvice,
  outlookSentences,
  RESOURCE_NAMES,
  resourceTitle,
  verdictOf,
  waitName,
  wasteSentences,
} from "./load-words.js";
import type { Outlook, Summary } from "./summary.js";

const MOST_GROUPS = 12;
const WAITS: [string, (row: Outlook) => string, "number"][] = [
  ["Waiting", (row) => rounded(row.queued_mean), "number"],
  ["1 in 20 waited over", (row) => waitName(row.wait_p95_s), "number"],
];

const paragraphs = (sentences: string[]): Content => sentences.map((sentence) => html`<p>${sentence}</p>`);

export function loadCards({ outlook, waste, totals }: Summary, { units, full }: Context): Content {
  const wholes = outlook.filter(({ group_by }) => group_by === "all");
  if (wholes.length === 0) return false;
  const cards = wholes.map((row) => {
    const verdict = verdictOf(row)?.replace(/^./, (letter) => letter.toUpperCase());
    return html`<div class="card"><h3>${resourceTitle(row, units)}</h3>${verdict && html`<strong class="big ${row.status}">${verdict}</strong>`}${paragraphs(outlookSentences(row, full, totals))}</div>`;
  });
  const wasted = waste.map(
    (row) => html`<div class="card wide"><h3>Waste</h3>${paragraphs(wasteSentences(row, units))}</div>`,
  );
  return html`<div class="cards">${cards}${wasted}</div><p class="aside">${outlookAdvice(wholes, totals).join(" ")}</p>`;
}

export function groupTable({ outlook, totals }: Summary): Content {
  const groups = groupsOf(
    outlook.filter(({ group_by }) => group_by !== "all"),
    "resource",
  );
  const rows = groups.flatMap(([, same]) => same.slice(0, MOST_GROUPS));
  return figure(
    "By group",
    `Means are over the same time as above. The table outlook has every group.`,
    table<Outlook>(
      [
        ["Resource", (row) => RESOURCE_NAMES[row.resource]],
        ["Group", groupName, "name"],
        ["Enough?", (row) => verdictOf(row) ?? "no size given"],
        ["Utilisation", (row) => roundedShare(row.utilisation), "number"],
        [totals.length > 0 ? "Used" : "Held", (row) => rounded(row.held_mean), "number"],
        ...(totals.length > 0 ? [] : WAITS),
        ["Plan for tomorrow", (row) => rounded(row.level_day), "number"],
      ],
      rows,
    ),
  );
}
