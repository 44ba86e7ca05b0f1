import { rounded, roundedShare, someOf, whole } from "../../figures.js";
import { lengthText, timeText } from "../cells.js";
import type { Context } from "../context.js";
import { RESOURCE_NAMES } from "../load-words.js";

/** A row of sql/report/changes/read.sql. */
interface Change {
  kind: "input" | "utilisation" | "load" | "alert" | "machines";
  subject: string;
  status: string | null;
  status_before: string | null;
  value: number | null;
  value_before: number | null;
  stands: boolean;
}

/** What differs from the last run whose input ended elsewhere. */
export async function changeSentences({ data, units, time_zone }: Context): Promise<string[]> {
  const changes = (await data.query("changes/read")).rows as unknown as Change[];
  const of = (kind: Change["kind"]): Change[] => changes.filter((change) => change.kind === kind);
  const [input] = of("input");
  if (!input) return ["This is the first run, so there is nothing to compare with."];
  const addedS = input.value! - input.value_before!;
  const loads = of("load").flatMap(({ subject, value, value_before }) => {
    const { status, status_before, ...share } = of("utilisation").find((row) => row.subject === subject)!;
    const [before, now] =
      share.value !== null && share.value_before !== null
        ? [share.value_before, share.value].map(roundedShare)
        : [value_before, value].map((each) => `${rounded(each)} ${units[subject] ?? subject}`);
    const verdict =
      status && status_before && status !== status_before ? `, and from ${status_before} to ${status}` : "";
    return before === now && !verdict
      ? []
      : `${RESOURCE_NAMES[subject]} went from ${before} to ${now}${verdict}.`;
  });
  const alerts = (stands: boolean, verb: string): string | false => {
    const names = of("alert")
      .filter((row) => row.stands === stands)
      .map(({ status, subject }) => `${status} (${subject})`);
    return names.length > 0 && `Alerts that ${verb}: ${someOf(names, 2)}.`;
  };
  const [forecast] = (await data.query("changes/forecast")).rows;
  return [
    `Its input ended on ${timeText(input.value_before!, time_zone)}, ${lengthText(Math.abs(addedS))} ${addedS > 0 ? "earlier" : "later"}.${forecast && addedS > 0 ? ` Its forecast${Number(forecast.series) > 1 ? " of the typical series" : ""} has been off by ${roundedShare(Number(forecast.error_share))}.` : ""}`,
    [
      ...loads,
      ...of("machines").flatMap(({ value, value_before }) =>
        value === value_before ? [] : `Idle machines went from ${whole(value_before)} to ${whole(value)}.`,
      ),
    ].join(" "),
    [alerts(true, "began"), alerts(false, "cleared")].filter(Boolean).join(" ") ||
      "No alert began or cleared.",
  ];
}
