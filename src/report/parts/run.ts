// What is known of the input and the run.

import { formatDuration, whole } from "../../figures.js";
import type { Context, StageLine } from "../context.js";
import { aside, type Content, folded, html, paragraphs, section } from "../html.js";
import { field, table } from "../widgets.js";

const MOST_NOTES = 30;

export async function inputPart(context: Context, stages: StageLine[]): Promise<Content> {
  const { data, has } = context;
  const notices = stages.flatMap((stage) => stage.notices);
  const more = notices.length - MOST_NOTES;
  const notes = [
    ...notices.slice(0, MOST_NOTES),
    ...(more > 0 ? [`And ${whole(more)} more, in the run's record.`] : []),
  ];
  const contents = [
    notes.length > 0 &&
      html`<ul class="notes">${notes.map((note) => html`<li>${note.slice(0, 1000)}</li>`)}</ul>`,
    table(context, "They are neither learned from nor scored.", await data.query("gaps"), {
      title: "Gaps in the input",
      fields: [
        field("From", "from_at", "time"),
        field("Until", "until_at", "time"),
        field("Length", "length_s", "duration"),
        field("Series", "series", "text", "series"),
        field("And others", "others", "count"),
      ],
    }),
    table(context, "The table rejects has each row.", await data.query("rejects"), {
      title: "Rows that were rejected",
      fields: [
        field("File", "file", "text"),
        field("Rows", "rows", "count"),
        field("First at line", "line", "count"),
        field("Why", "reason", "text"),
      ],
    }),
  ];
  return section(
    "input",
    "The input",
    contents.some(Boolean) ? contents : paragraphs(["Nothing wrong was found in it."]),
    aside(
      !has("attempts") &&
        "Waits, waste and stragglers need a log of jobs, with the columns submit, start, end, cpu and owner.",
    ),
    aside(
      !has("machine_usage") &&
        "Hot and idle machines need a run on their usage, with the columns machine_id, ts and cpu.",
    ),
  );
}

export function runPart(context: Context, stages: StageLine[]): Content {
  const rows = stages.map(({ name, elapsedMs, rows }) => ({
    name,
    elapsed_s: elapsedMs === null ? null : elapsedMs / 1000,
    rows,
  }));
  const ran = stages.filter(({ elapsedMs }) => elapsedMs !== null);
  const elapsedMs = ran.reduce((sum, stage) => sum + stage.elapsedMs!, 0);
  return folded(
    "run",
    "The run",
    table(
      context,
      ran.length > 0
        ? `Those that ran: ${ran.length}, in ${formatDuration(elapsedMs)}. The others were up to date.`
        : "All were up to date.",
      { rows, sql: "" },
      {
        title: `Its ${stages.length} stages`,
        sort: ["elapsed_s", -1],
        fields: [
          field("Stage", "name", "text"),
          field("Time", "elapsed_s", "duration"),
          field("Rows", "rows", "count"),
        ],
      },
    ),
  );
}
