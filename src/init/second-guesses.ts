// What to try next when a draft cannot read its source.

import { headLines } from "../files/file-head.js";
import type { Guesses } from "../formats/format.js";
import type { Source } from "./recognise.js";

const DATE =
  /(?<![\w.:/-])(\d\d?)([-/.])(\d\d?|[A-Z][a-z]{2})\2(\d{4}|\d\d)(?:(,? +|T)\d\d?:\d\d(:\d\d)?(\.\d+)?( ?[AP]M)?)?(?![\d:])/;

/** Those that the first date in a file's text may be in. */
function dateFormats(text: string, problem: string): string[] {
  const compact = /is "(?:19|20)\d{6}(\d{4}|\d{6})?"/.exec(problem);
  if (compact) return [`%Y%m%d${"%H%M%S".slice(0, compact[1]?.length ?? 0)}`];
  const [found, , mark, month = "", year = "", gap, seconds, fraction, half] = DATE.exec(text) ?? [];
  if (!found) return [];
  const clock = gap
    ? `${gap}${half ? "%I" : "%H"}:%M${seconds ? ":%S" : ""}${fraction ? ".%f" : ""}${half?.replace(/[AP]M/, "%p") ?? ""}`
    : "";
  const orders = /\d/.test(month)
    ? [
        ["%d", "%m"],
        ["%m", "%d"],
      ]
    : [["%d", "%b"]];
  return orders.map((order) => `${[...order, year.length === 4 ? "%Y" : "%y"].join(mark)}${clock}`);
}

/** Other readings of the source, each of which may settle `problem`. `stated` are the keys that the user has set. */
export function secondGuesses(source: Source, problem: string, stated: string[]): Source[] {
  const { settings = {}, columns = {}, files = [] } = source;
  const adding = (key: string, ...guess: Guesses[string]): Source[] =>
    stated.includes(key) || String(settings[key]?.[0]) === String(guess[0])
      ? []
      : [{ ...source, settings: { ...settings, [key]: guess } }];

  const label = /Set source\.split_by to \[(.*?)\] to read/.exec(problem)?.[1];
  if (label) {
    const labels = new Set([...((settings["source.split_by"]?.[0] ?? []) as string[]), label]);
    return adding("source.split_by", [...labels], "Rows of one name and time differ in these.");
  }
  if (/not UTF-8.*windows-1252/.test(problem))
    return adding(
      "source.encoding",
      "windows-1252",
      "The file is not UTF-8. This is what Windows saves in the West.",
    );
  if (problem.includes("source.date_format") && files[0] && !settings["source.date_format"]) {
    const text = headLines(files[0].path, settings["source.encoding"]?.[0] as string | undefined).join("\n");
    return dateFormats(text, problem).flatMap((format) =>
      adding("source.date_format", format, "As the first date is written."),
    );
  }
  const [, column = ""] = /: (memory|disk|cpu_used|memory_used) in data row/.exec(problem) ?? [];
  const { [column]: name, ...others } = columns;
  const isOwnGuess = name && name !== column && !stated.some((key) => key.startsWith("source.columns"));
  return isOwnGuess ? [{ ...source, columns: others }] : [];
}
