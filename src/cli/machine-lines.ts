import { amount, fixed, percent, spanName, whole } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { RunSummary } from "../pipeline/summary.js";
import type { FleetScore, Sweep, Watched } from "../report/summary.js";
import { indentedTable, printable } from "./terminal.js";

/** The machines to look at, each metric's comparison, and the auto-encoder's errors. */
export function machineParagraphs({ watchlist, fleet, sweep, stages }: RunSummary): string[][] {
  return [
    stages.includes("machine_watchlist") ? watchLines(watchlist) : [],
    ...groupsOf(fleet, "metric").map(([, scores]) => scoreLines(scores)),
    sweep.length === 0
      ? []
      : [
          "Auto-encoder: its last cost, and its error on the test span:",
          ...indentedTable<Sweep>(
            [
              ["metric", (row) => row.metric],
              ["k", (row) => String(row.k)],
              ["cost", (row) => amount(row.cost)],
              ["MSE", (row) => amount(row.mse)],
            ],
            sweep,
          ),
        ],
  ];
}

function watchLines(watchlist: Watched[]): string[] {
  if (watchlist.length === 0) return ["No machine is expected to run hot or sit idle in the next 24 hours."];
  return [
    "In the next 24 hours (the table machine_watchlist has them all):",
    ...watchlist.map(({ status, metric, machines, examples }) =>
      printable(
        `  ${status.replaceAll("_", " ")}, ${metric}: ${whole(machines)} (${examples.join(", ")}${machines > examples.length ? ", ..." : ""})`,
      ),
    ),
  ];
}

function scoreLines(scores: FleetScore[]): string[] {
  const horizons = [...new Set(scores.map((score) => score.horizon_s))];
  const at = (model: string, horizon: number): FleetScore | undefined =>
    scores.find((score) => score.model === model && score.horizon_s === horizon);
  const longest = horizons.at(-1)!;
  const columns: [string, (model: string) => string][] = [
    ["model", (model) => model],
    ...horizons.map((horizon): [string, (model: string) => string] => [
      spanName(horizon),
      (model) => amount(at(model, horizon)?.mse ?? null),
    ]),
    [`median machine, ${spanName(longest)}`, (model) => amount(at(model, longest)?.mse_p50 ?? null)],
    ["p90 machine", (model) => amount(at(model, longest)?.mse_p90 ?? null)],
    ["s/epoch", (model) => fixed(at(model, longest)?.epoch_s ?? null, 3)],
  ];
  const losses = ["lpaw", "auto"].flatMap((model) => {
    const lost = horizons.filter((horizon) => (at(model, horizon)?.vs_naive ?? 0) > 1);
    return lost.length > 0 ? [`  ${model} loses to the last value at ${lost.map(spanName).join(", ")}.`] : [];
  });
  return [
    `${scores[0]!.metric}: mean squared error on the test span, in the input's units:`,
    ...indentedTable(columns, [...new Set(scores.map((score) => score.model))]),
    ...losses,
    `  auto's upper quantile covered ${horizons.map((horizon) => percent(at("auto", horizon)?.upper_coverage ?? null)).join(", ")}.`,
  ];
}
