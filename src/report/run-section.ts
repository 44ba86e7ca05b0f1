import { formatDuration, whole } from "../figures.js";
import type { Context, StageLine } from "./context.js";
import { type Content, figure, html, section, table } from "./html.js";

interface Rejected {
  file: string;
  rows: number;
  line: number;
  reason: string;
}

interface Gap {
  first: string;
  last: string;
  buckets: number;
  series: string;
}

const MOST_NOTES = 20;

function notes(messages: string[], kind?: string): Content {
  const more = messages.length - MOST_NOTES;
  const shown = [
    ...messages.slice(0, MOST_NOTES),
    ...(more > 0 ? [`And ${whole(more)} more, in the run's record.`] : []),
  ];
  return shown.map((message) => html`<li class="${kind}">${message.slice(0, 1000)}</li>`);
}

/** What the stages that read the input had to say. */
export function dataNotes(stages: StageLine[]): Content {
  const warnings = stages.flatMap((stage) => stage.warnings);
  const notices = stages.flatMap((stage) => (stage.isInput ? stage.notices : []));
  const items =
    warnings.length + notices.length > 0
      ? [notes(warnings, "bad"), notes(notices)]
      : html`<li class="good">Nothing wrong was found.</li>`;
  return figure("The input", "", html`<ul class="notes">${items}</ul>`);
}

export async function runSection({ read, time_zone }: Context, stages: StageLine[]): Promise<Content> {
  const notices = stages.flatMap((stage) => (stage.isInput ? [] : stage.notices));
  const rejected = await read<Rejected>("rejects", "rejects");
  const gaps = await read<Gap>("gaps", "shown");
  const ran = stages.filter((stage) => stage.elapsedMs !== null).sort((a, b) => b.elapsedMs! - a.elapsedMs!);
  const elapsedMs = stages.reduce((sum, stage) => sum + (stage.elapsedMs ?? 0), 0);
  return section(
    "The run",
    html`<p>${ran[0] ? `Stages that ran: ${ran.length}, in ${formatDuration(elapsedMs)}. The longest was ${ran[0].name}, at ${formatDuration(ran[0].elapsedMs!)}.` : "Every stage was up to date."} ${rejected.length === 0 && "No row was rejected."}</p>`,
    notices.length > 0 && html`<ul class="notes">${notes(notices)}</ul>`,
    figure(
      "Rejected rows",
      "The table rejects has them all.",
      table<Rejected>(
        [
          ["File", (row) => row.file, "name"],
          ["Rows", (row) => whole(row.rows), "number"],
          ["First", (row) => `line ${row.line}: ${row.reason}`, "prose"],
        ],
        rejected,
      ),
    ),
    figure(
      "The latest gaps",
      `Buckets without a value, in ${time_zone}. They are neither learned from nor scored.`,
      table<Gap>(
        [
          ["First", (row) => row.first],
          ["Last", (row) => row.last],
          ["Buckets", (row) => whole(row.buckets), "number"],
          ["Series", (row) => row.series, "name"],
        ],
        gaps,
      ),
    ),
    html`<details class="stages"><summary>Its ${stages.length} stages</summary>${table<StageLine>(
      [
        ["Stage", (stage) => stage.name],
        ["Time", ({ elapsedMs: ms }) => (ms === null ? "up to date" : formatDuration(ms)), "number"],
        ["Rows", (stage) => whole(stage.rows), "number"],
      ],
      stages,
    )}</details>`,
  );
}
