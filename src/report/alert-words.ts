// What needs attention, in the words that the console and the report share.

import { rounded, roundedShare, whole } from "../figures.js";
import type { Summary } from "./summary.js";

export const alertSentences = ({ alerts }: Summary): string[] =>
  alerts.flatMap(({ rule, message, since, more }) => [
    `${message} (${rule}, since ${since})`,
    ...(more > 0 ? [`And ${whole(more)} more of ${rule}, in the table alerts.`] : []),
  ]);

export function stragglerSentences({
  warned,
  warning_scores: [ours, spark],
  slow_machines,
}: Summary): string[] {
  const machines = slow_machines.map(
    ({ machine, long_tails, expected }) =>
      `${machine} (${whole(long_tails)}, where chance gives ${rounded(expected)})`,
  );
  const more = (slow_machines[0]?.machines ?? 0) - machines.length;
  return [
    ...warned.flatMap(({ tasks, certain, jobs, job }) => [
      `Running tasks that are expected to end as long tails: ${whole(tasks)}, of which ${whole(certain)} certainly. ${jobs > 1 ? `Of their ${whole(jobs)} jobs, ${job} has most` : `Their job is ${job}`}.`,
      "The table straggler_warnings lists them, and tracecast explain JOB_ID says why.",
      ...(ours?.precision != null && ours.recall !== null
        ? [
            `In the backtest ${roundedShare(ours.precision)} of such warnings were right, and they covered ${roundedShare(ours.recall)} of running long tails. Spark's rule: ${roundedShare(spark!.precision)} and ${roundedShare(spark!.recall)}.`,
          ]
        : []),
    ]),
    ...(machines.length > 0
      ? [
          `Machines with too many long tails: ${machines.join(", ")}${more > 0 ? `, and ${whole(more)} more in the table straggler_machines` : ""}.`,
        ]
      : []),
  ];
}
