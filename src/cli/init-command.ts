import type { CommandModule } from "yargs";
import { whole } from "../figures.js";
import { onePath } from "./pipeline-options.js";
import { printable } from "./terminal.js";

const forShell = (path: string): string =>
  /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

export const initCommand: CommandModule<object, { path: string; file: string; force: boolean }> = {
  command: "init <path>",
  describe: "Write a pipeline for your logs, and say what it will compute",
  builder: (yargs) =>
    yargs
      .positional("path", {
        type: "string",
        demandOption: true,
        describe: "A log, a table, or a folder of them",
      })
      .options({
        file: {
          type: "string",
          default: "pipeline.yaml",
          requiresArg: true,
          coerce: onePath("--file"),
          describe: "The pipeline to write",
        },
        force: { type: "boolean", default: false, describe: "Replace that file if it exists" },
      })
      .example("$0 init /var/lib/sacct-dumps", "")
      .example("$0 init pods.csv --file pods.yaml", ""),

  async handler({ path, file, force }) {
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
};
