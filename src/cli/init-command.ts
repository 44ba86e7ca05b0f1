import { whole } from "../figures.js";
import { command, flag, onePath, required, text } from "./command.js";
import { printable } from "./terminal.js";

const forShell = (path: string): string =>
  /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

export const initCommand = command(
  "init <path>",
  "Write a pipeline for your logs, and say what it will compute",
  (yargs) =>
    yargs
      .positional("path", required("A log, a table, or a folder of them"))
      .option("file", text("The pipeline to write", { default: "pipeline.yaml", coerce: onePath("--file") }))
      .option("force", flag("Replace that file if it exists"))
      .example("$0 init /var/lib/sacct-dumps", "")
      .example("$0 init pods.csv --file pods.yaml", ""),
  async ({ path, file, force }) => {
    const { initPipeline } = await import("../init/init.js");
    const { what, files = [], columns, preview } = await initPipeline(path, file, force);
    const mapped = Object.entries(columns ?? {}).map(([column, name]) =>
      column === name ? name : `${name} as ${column}`,
    );
    const lines = [
      `Recognised ${what}${files.length > 1 ? `, in ${whole(files.length)} files` : ""}.`,
      ...(columns ? [`Columns: ${mapped.join(", ")}.`] : []),
      ...(preview.found ? [`${files.length > 1 ? `In ${files[0]!.name}: ` : ""}${preview.found}`] : []),
      "",
      preview.problem ? "Once it can be read, a run will compute:" : "A run will compute:",
      ...preview.results.map((result) => `  - ${result}`),
      ...preview.notices.map((notice) => `Note: ${notice}`),
      "",
      ...(preview.problem ? [`First settle this: ${preview.problem}`] : []),
      `Wrote ${file}. Run it with: tracecast run ${forShell(file)}`,
    ];
    console.log(lines.map(printable).join("\n"));
  },
);
