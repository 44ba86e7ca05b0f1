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
  // What was filling and is full has not cleared.
  const goesOn = (alert: Alert): boolean =>
    now.has(keyOf(alert)) || (alert.rule === "filling" && now.has(keyOf({ ...alert, rule: "full" })));
  return [
    ...standing
      .filter((alert) => !before.has(keyOf(alert)))
      .map((alert): Change => ({ status: "firing", ...alert })),
    ...told.filter((alert) => !goesOn(alert)).map((alert): Change => ({ status: "resolved", ...alert })),
  ];
}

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

export const plainText = (name: string, changes: Change[]): string =>
  [headingOf(name, changes), ...changes.map(lineOf)].join("\n");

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
  let room = MOST_CHARACTERS;
  const lines = changes
    .map(lineOf)
    .map(inert)
    .filter((line) => {
      room -= line.length + 1;
      return room >= 0;
    });
  const more = changes.length - lines.length;
  const text = [
    inert(headingOf(name, changes)),
    "```",
    ...lines,
    "```",
    ...(more > 0 ? [`And ${more} more. The table alerts has all that stand.`] : []),
  ];
  return { text: text.join("\n"), pipeline: name, alerts: changes };
}
