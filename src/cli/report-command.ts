import { printable } from "../figures.js";
import { command, OUT, onePath, QUIET, repeated, text } from "./command.js";

export const reportCommand = command(
  "report",
  "Draw a report with chosen machines, series or jobs in full detail",
  (yargs) =>
    yargs
      .options({
        ...OUT,
        machine: repeated("A machine to show"),
        series: repeated("A series to show"),
        job: repeated("A job to show"),
        file: text("Where to write it", { default: "chosen.html", coerce: onePath("--file") }),
        ...QUIET,
      })
      .example("$0 report --machine web-1 --machine web-2", ""),
  async ({ out, file, machine = [], series = [], job = [], quiet }) => {
    const { writeChosenReport } = await import("../pipeline/chosen-report.js");
    await writeChosenReport(out, file, { machine, series, job });
    if (!quiet) console.log(printable(`Report: ${file}`));
  },
);
