// What is sent when alerts begin or clear.

import { printable } from "../figures.js";

export interface Alert {
  rule: string;
  subject: string;
  message: string;
  since: string;
}

export interface Change extends Alert {
  status: "firing" | "resolved";
}

/** Slack cuts a message at 4,000 characters. */
const MOST_CHARACTERS = 3000;
const LONGEST_LINE = 500;

const keyOf = ({ rule, subject }: Alert): string => JSON.stringify([rule, subject]);

export function changesBetween(told: Alert[], standing: Alert[]): Change[] {
  const [before, now] = [new Set(told.map(keyOf)), new Set(standing.map(keyOf))];
  return [
    ...standing
      .filter((alert) => !before.has(keyOf(alert)))
      .map((alert): Change => ({ status: "firing", ...alert })),
    ...told
      .filter((alert) => !now.has(keyOf(alert)))
      .map((alert): Change => ({ status: "resolved", ...alert })),
  ];
}

/** To a reader, what was filling and is full has not cleared. */
const worthTelling = (changes: Change[]): Change[] =>
  changes.filter(
    ({ status, rule, subject }) =>
      !(status === "resolved" && rule === "filling") ||
      !changes.some(
        (other) => other.status === "firing" && other.rule === "full" && other.subject === subject,
      ),
  );

function headingOf(name: string, changes: Change[]): string {
  const began = changes.filter(({ status }) => status === "firing").length;
  const counts = [
    ...(began > 0 ? [`${began} began`] : []),
    ...(began < changes.length ? [`${changes.length - began} cleared`] : []),
  ];
  return printable(`tracecast, ${name}. Alerts: ${counts.join(", ")}.`);
}

function lineOf({ status, rule, subject, message }: Change): string {
  const line =
    status === "firing"
      ? `ALERT ${rule} (${subject}): ${message}`
      : `CLEARED ${rule} (${subject}). It was: ${message}`;
  return printable(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line);
}

function linesOf(name: string, changes: Change[]): string[] {
  const told = worthTelling(changes);
  return [headingOf(name, told), ...told.map(lineOf)];
}

export const plainText = (name: string, changes: Change[]): string => linesOf(name, changes).join("\n");

/** Slack reads `<` as the start of a link or a mention even in a block of code, and only a backtick can end the block. */
const inert = (line: string): string =>
  line
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .replaceAll("`", "'")
    .replace(/@(?=channel|here|all|everyone)/gi, "@\u200b");

/** For Slack and Mattermost, which show `text`. `alerts` is for programs. */
export function webhookBody(name: string, changes: Change[]): object {
  const [heading, ...all] = linesOf(name, changes).map(inert);
  let room = MOST_CHARACTERS;
  const lines = all.filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  const more = all.length - lines.length;
  const text = [
    heading,
    "```",
    ...lines,
    "```",
    ...(more > 0 ? [`And ${more} more. The table alerts has all that stand.`] : []),
  ];
  return { text: text.join("\n"), pipeline: name, alerts: changes };
}
