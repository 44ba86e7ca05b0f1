import { basename, resolve } from "node:path";
import { amount, printable, whole } from "../figures.js";
import type { Diff, LabelChange, ScoreChange, SettingChange, TableChange } from "../pipeline/diff.js";
import { behindWarnings, openOutput, resultsIn } from "../pipeline/output.js";
import { command, flag, onePath, required, TEXT_OR_JSON } from "./command.js";
import { indentedTable, warn } from "./terminal.js";

const SHOWN = 20;

const more = (total: number): string[] =>
  total > SHOWN ? [`  ... and ${whole(total - SHOWN)} more, which --format json lists.`] : [];
const shownValue = (value: unknown): string => (value === null ? "unset" : JSON.stringify(value));

function change({ first, second }: ScoreChange): string {
  if (!first || second === null) return "-";
  const percent = 100 * (second / first - 1);
  return `${percent > 0 ? "+" : ""}${percent.toFixed(Math.abs(percent) < 1 ? 2 : 1)}%`;
}

function paragraph(title: string, rows: unknown[] | null, none: string, lines: () => string[]): string[] {
  if (rows === null) return [`${title}: unknown, since a folder has no record of them.`];
  return rows.length === 0 ? [`${title}: ${none}`] : [`${title}:`, ...lines()];
}

function paragraphs(
  { settings, inputs, tables, same_tables, labels, scores }: Diff,
  a: string,
  b: string,
): string[][] {
  const flipped = labels.filter(({ label, ...counts }) => Object.values(counts).some(Boolean));
  const hasScores = [
    ...same_tables,
    ...tables.flatMap(({ table, added }) => (added === null ? [] : table)),
  ].some((table) => table.endsWith("leaderboard"));
  const places = {
    changed: "differs",
    "only in first": `is only in ${a}`,
    "only in second": `is only in ${b}`,
  };
  return [
    paragraph("Settings", settings, "the same.", () =>
      indentedTable<SettingChange>(
        [
          ["setting", (row) => row.setting],
          [a, (row) => shownValue(row.first)],
          [b, (row) => shownValue(row.second)],
        ],
        settings!,
      ),
    ),
    paragraph("Inputs", inputs, "the same files.", () => [
      ...inputs!.slice(0, SHOWN).map(({ file, change }) => printable(`  ${file} ${places[change]}`)),
      ...more(inputs!.length),
    ]),
    paragraph("Tables", tables, `all ${same_tables.length} have the same rows.`, () => [
      ...indentedTable<TableChange>(
        [
          ["table", (row) => row.table],
          [`rows in ${a}`, (row) => whole(row.first_rows)],
          [`in ${b}`, (row) => whole(row.second_rows)],
          [`only in ${a}`, (row) => whole(row.removed)],
          [`only in ${b}`, (row) => whole(row.added)],
        ],
        tables,
      ),
      ...tables.flatMap(({ table, other_columns }) =>
        other_columns.length > 0 ? printable(`  Only one ${table} has ${other_columns.join(", ")}.`) : [],
      ),
      `  A changed row counts in both of the last columns. Tables with the same rows: ${same_tables.length}.`,
    ]),
    labels.length === 0
      ? []
      : paragraph("Labels of the tasks that both have", flipped, "none flipped.", () =>
          indentedTable<LabelChange>(
            [
              ["label", (row) => row.label],
              ["true to false", (row) => whole(row.true_to_false)],
              ["false to true", (row) => whole(row.false_to_true)],
              ["newly labelled", (row) => whole(row.newly_labelled)],
              ["no longer labelled", (row) => whole(row.no_longer_labelled)],
            ],
            labels,
          ),
        ),
    !hasScores
      ? []
      : paragraph("Backtest errors, where lower is better", scores, "none moved.", () => [
          ...indentedTable<ScoreChange>(
            [
              ["of", (row) => row.subject],
              ["model", (row) => row.model],
              ["measure", (row) => row.measure],
              [a, (row) => amount(row.first)],
              [b, (row) => amount(row.second)],
              ["change", change],
            ],
            scores.slice(0, SHOWN),
          ),
          ...more(scores.length),
        ]),
  ];
}

export const diffCommand = command(
  "diff <first> <second>",
  "Say how two output folders differ: settings, inputs, tables, labels and scores",
  (yargs) =>
    yargs
      .positional("first", required("An output folder", { coerce: onePath("diff") }))
      .positional("second", required("Another", { coerce: onePath("diff") }))
      .options({ all: flag("Also compare the intermediate tables"), ...TEXT_OR_JSON })
      .example("$0 diff out exp", ""),
  async ({ first, second, all, format }) => {
    const { diffOutputs } = await import("../pipeline/diff.js");
    const [a, b] = [first, second].map((folder) => {
      const output = openOutput(folder);
      for (const warning of behindWarnings(output, resultsIn(output)).slice(0, 1))
        warn(`In ${folder}, ${warning}`);
      return output;
    });
    const diff = await diffOutputs([a!, b!], all);
    if (format === "json") return console.log(JSON.stringify(diff, null, 2));
    const names = [first, second].map((folder) => basename(resolve(folder)));
    const [nameA, nameB] = (names[0] === names[1] ? [first, second] : names).map(printable);
    const shown = paragraphs(diff, nameA!, nameB!).filter((lines) => lines.length > 0);
    console.log(shown.map((lines) => lines.join("\n")).join("\n\n"));
  },
);
