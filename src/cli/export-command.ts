import { printable, whole } from "../figures.js";
import { behindWarnings, openOutput, resultsIn } from "../pipeline/output.js";
import { command, flag, OUT, onePath, QUIET, required } from "./command.js";
import { warn } from "./terminal.js";

export const exportCommand = command(
  "export <dir> [names..]",
  "Write the tables of one build as plain files, one for each",
  (yargs) =>
    yargs
      .positional("dir", required("A new or empty folder", { coerce: onePath("export") }))
      .positional("names", {
        type: "string",
        array: true,
        describe: "Tables [default: all but the intermediate ones]",
      })
      .options({
        ...OUT,
        format: {
          choices: ["parquet", "csv", "json"] as const,
          default: "parquet" as const,
          describe: "Of the files",
        },
        all: flag("Also the intermediate tables"),
        ...QUIET,
      })
      .example("$0 export monday", "")
      .example("$0 export sheets outlook waste_by_owner --format csv", "")
      .example("$0 export advice machine_sizing --format json", ""),
  async ({ dir, names = [], out, format, all, quiet }) => {
    const { exportTables } = await import("../pipeline/export.js");
    const named = [...new Set(names.flatMap((name) => name.split(",")))];
    const output = openOutput(out, ...named);
    const tables = named.length > 0 ? named : all ? Object.keys(output.views) : resultsIn(output);
    for (const warning of behindWarnings(output, tables)) warn(warning);
    await exportTables(out, output, tables, { folder: dir, format });
    if (!quiet) console.log(printable(`Tables written to ${dir}: ${whole(tables.length)}.`));
  },
);
