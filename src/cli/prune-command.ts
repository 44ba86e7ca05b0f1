import { resolve } from "node:path";
import { z } from "zod";
import { TracecastError } from "../errors.js";
import { whole } from "../figures.js";
import type { Holding } from "../pipeline/prune.js";
import { command, flag, OUT, repeated, text } from "./command.js";
import { formatTable } from "./terminal.js";

const CHOICES = "--before, --file, --superseded or --aside";

function date(value: string): string {
  if (z.iso.date().safeParse(value).success) return value;
  throw new TracecastError("usage", "--before takes one date, such as 2026-03-04.");
}

function listing(title: string, holdings: Holding[]): string {
  const kilobytes = (bytes: number): string => whole(Math.ceil(bytes / 1000));
  const total = holdings.reduce((sum, { bytes }) => sum + bytes, 0);
  const rows = holdings.map(({ kind, name, until = "-", bytes }) => [kind, name, until, kilobytes(bytes)]);
  return [
    `${title} ${kilobytes(total)} kB:`,
    ...formatTable(["kind", "what", "until (UTC)", "kB"], rows),
  ].join("\n");
}

export const pruneCommand = command(
  "prune",
  "List what the store holds, or delete some of it for good",
  (yargs) =>
    yargs
      .options({
        ...OUT,
        before: text("Forecasts and retained files whose input ends before this date, in UTC", {
          coerce: date,
        }),
        file: repeated("A retained file: all that the name has held, or one NAME@DIGEST"),
        superseded: flag("Copies of files, and earlier states of alerts, that add nothing to the tables"),
        aside: flag("All that is stored of other sources and formats"),
        yes: flag("Delete. Without it, only say what would go"),
      })
      .example("$0 prune", "See what is stored")
      .example("$0 prune --before 2025-01-01 --yes", ""),
  async ({ out, before, file: files = [], superseded, aside, yes }) => {
    const { withHoldings } = await import("../pipeline/prune.js");
    const hasChoice = before !== undefined || files.length > 0 || superseded || aside;
    if (yes && !hasChoice) throw new TracecastError("usage", `Say what to delete, with ${CHOICES}.`);
    await withHoldings(resolve(out), { before, files, superseded, aside }, (holdings) => {
      if (!hasChoice)
        return console.log(
          `${listing("The store holds", holdings)}\nNothing was deleted. Choose with ${CHOICES}.`,
        );
      const chosen = holdings.filter(({ isChosen }) => isChosen);
      if (chosen.length === 0) return console.log("The store holds nothing of that kind.");
      console.log(listing(yes ? "Deleting" : "This would delete", chosen));
      if (!yes) return console.log("Nothing was deleted. These cannot be rebuilt: add --yes to delete them.");
      for (const holding of chosen) holding.remove();
      console.log(
        "Deleted. The tables follow at the next run, which stores again what the source still gives.",
      );
    });
  },
);
