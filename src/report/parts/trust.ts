import { roundedShare as share, whole } from "../../figures.js";
import type { Context } from "../context.js";
import { RESOURCE_NAMES } from "../load-words.js";
import type { Series } from "../series-names.js";
import type { Summary } from "../summary.js";

const NAIVE = "repeating the last value or the last cycle";

const inSentence = (resource: string): string =>
  /pu$/.test(resource) ? RESOURCE_NAMES[resource]! : resource;

function middle(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null).sort((a, b) => a - b);
  return known.length === 0 ? null : (known[(known.length - 1) >> 1]! + known[known.length >> 1]!) / 2;
}

function against(ratio: number | null): string {
  if (ratio === null) return `${NAIVE} was exact`;
  const points = Math.round(100 * (ratio - 1));
  if (points === 0) return `that is the same as ${NAIVE}`;
  return points < 0
    ? `that is ${-points}% less than by ${NAIVE}`
    : `that is ${whole(points)}% more than by ${NAIVE}, so go by the recent figures`;
}

/** How the forecasts and the plans did when they were tried on the input's last weeks. */
export function trustSentences(
  { outlook, peak_scores, fleet }: Summary,
  series: Series[],
  { quantile }: Context,
): string[] {
  const cluster = outlook.find(({ group_by }) => group_by === "all");
  const load = series.find(
    ({ resource, measure, group_by }) =>
      resource === cluster?.resource && group_by === "all" && ["held", "used"].includes(measure!),
  );
  const advised = load ? [load] : series.filter(({ measure, has_ended }) => measure === null && !has_ended);
  const tested = advised.filter(({ error_share }) => error_share !== null);
  const losing = tested.filter(({ loses }) => loses).length;
  const short = load ? cluster!.short_share : middle(advised.map((row) => row.short_share));
  const subject = load
    ? `the forecasts of ${inSentence(load.resource!)}`
    : tested.length > 1
      ? "the typical series' forecasts"
      : "the forecasts";
  const sentences = [
    tested.length > 0 &&
      `Tried on the input's own past, ${subject} were off by ${share(middle(tested.map((row) => row.error_share)))} on average: ${against(middle(tested.map((row) => row.vs_naive)))}.`,
    tested.length > 1 &&
      losing > 0 &&
      `On ${whole(losing)} of ${whole(tested.length)} series such repeating did better.`,
    short !== null &&
      `The amount to plan for was exceeded ${share(short)} of the time${load ? ` over ${cluster!.tested_days} ${cluster!.tested_days === 1 ? "day" : "days"}` : ""}, and aims at ${share(1 - quantile)}.`,
    cluster?.is_day_backed === false && "So few days make that amount a rough guide.",
    ...peak_scores
      .slice(0, 1)
      .map(
        (row) =>
          `A machine's ${inSentence(row.metric)} passed what was said for the day on ${share(row.short_share)} of days, where the aim is ${share(1 - row.quantile)}.`,
      ),
  ].filter((sentence) => sentence !== false);
  if (sentences.length > 0) return sentences;
  const ratio = middle(fleet.filter(({ model }) => model === "auto").map(({ vs_naive }) => vs_naive));
  return [
    ratio === null
      ? "No forecast of load has been tried on this input's past, so go by the recent figures alone."
      : `Tried on the input's own past, the machines' forecasts had ${share(ratio)} of the squared error of repeating the last value.`,
  ];
}
