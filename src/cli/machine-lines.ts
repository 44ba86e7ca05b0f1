import { amount, fixed, percent, printable, spanName, whole } from "../figures.js";
import { groupsOf } from "../group-by.js";
import type { RunSummary } from "../pipeline/summary.js";
import { peakScoreSentence, recordOf, sizingAdvice, sizingSentences } from "../report/fleet-words.js";
import { RESOURCE_NAMES } from "../report/load-words.js";
import type { FleetScore, Sweep, Watched } from "../report/summary.js";
import { indentedTable } from "./terminal.js";

/** The machines to look at and to resize, and each metric's comparison. The papers' further figures come with `details`. */
export function machineParagraphs(summary: RunSummary, details: boolean): string[][] {
  const { watchlist, sizing, peak_scores, fleet, sweep, stages } = summary;
  return [
    stages.includes("machine_watchlist") ? watchLines(watchlist, fleet) : [],
    sizing.length === 0
      ? []
      : [
          "Sizes for the next 7 days (the table machine_sizing has each machine's):",
          ...sizing.map((row) => `  ${RESOURCE_NAMES[row.metric]}: ${sizingSentences(row).join(" ")}`),
          ...sizingAdvice(sizing).map((advice) => `  ${advice}`),
        ],
    peak_scores.length === 0
      ? []
      : ["Backtest of the next day's peak:", ...peak_scores.map((row) => `  ${peakScoreSentence(row)}`)],
    ...groupsOf(fleet, "metric").map(([, scores]) => scoreLines(scores)),
    sweep.length === 0 || !(details || new Set(sweep.map(({ k }) => k)).size > 1)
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

function watchLines(watchlist: Watched[], scores: FleetScore[]): string[] {
  if (scores.length > 0 && scores.every(({ metric }) => metric === "disk"))
    return [
      "There is no watchlist, size or outlook, since those need CPU or memory, and only disk was read.",
    ];
  if (watchlist.length === 0) return ["No machine is listed as hot or idle."];
  return [
    `Machines to look at for ${watchlist[0]!.day} (the table machine_watchlist has them all):`,
    ...watchlist.map((row) => {
      const { status, metric, machines, examples } = row;
      const some = `${examples.join(", ")}${machines > examples.length ? ", ..." : ""}`;
      return printable(
        `  ${status.replaceAll("_", " ")}, ${metric}: ${whole(machines)} (${some}). ${recordOf(row)}`.trimEnd(),
      );
    }),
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
  const losses = ["lpaw", "lpaw_paper", "auto"].flatMap((model) => {
    const lost = horizons.filter((horizon) => (at(model, horizon)?.vs_naive ?? 0) > 1);
    return lost.length > 0 ? [`  ${model} loses to the last value at ${lost.map(spanName).join(", ")}.`] : [];
  });
  return [
    `${scores[0]!.metric}: mean squared error on the test span, in the input's units:`,
    ...indentedTable(columns, [...new Set(scores.map((score) => score.model))]),
    ...losses,
    ...(scores.some(({ is_hindsight }) => is_hindsight)
      ? [
          "  lpaw_paper_hindsight has the paper's random split. It trained on the test span, so it is no forecast.",
        ]
      : []),
    `  auto's error was ${horizons.map((horizon) => fixed(at("auto", horizon)?.vs_baseline ?? null, 2)).join(", ")} times the best of naive, mean and ridge.`,
    `  auto's upper quantile covered ${horizons.map((horizon) => percent(at("auto", horizon)?.upper_coverage ?? null)).join(", ")}.`,
  ];
}
