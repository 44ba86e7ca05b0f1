import { printable, whole } from "../figures.js";
import type { Drafted } from "../init/init.js";
import { command, flag, onePath, repeated, required, text } from "./command.js";
import { formatTable } from "./terminal.js";

const forShell = (path: string): string =>
  /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;

function unitsOf({ format, preview }: Drafted): string[] {
  const { source, machines, time_zone } = preview.pipeline.settings;
  const units = Object.entries(format.units?.(source) ?? {}).map(
    ([resource, unit]) => `${resource} in ${unit}`,
  );
  const scale =
    format.usage && !format.jobs
      ? [`a full machine reads ${JSON.stringify(machines.capacity ?? format.usage.fullScale ?? 1)}`]
      : [];
  return [...units, ...scale, `times in ${time_zone}`];
}

function linesOf(drafted: Drafted): string[] {
  const { what, files = [], columns, settings = {}, preview, others, alternatives } = drafted;
  const mapped = Object.entries(columns ?? {}).map(([column, name]) =>
    column === name ? name : `${name} as ${column}`,
  );
  const guessed = Object.entries(settings).filter(([key]) => key !== "time_zone");
  const [names, ...rows] = preview.rows ?? [];
  return [
    `Recognised ${what}${files.length > 1 ? `, in ${whole(files.length)} files` : ""}.`,
    ...(columns ? [`Columns: ${mapped.join(", ")}.`] : []),
    ...(guessed.length > 0
      ? [
          `Guessed: ${guessed.map(([key, [value]]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`).join(", ")}.`,
        ]
      : []),
    `Units: ${unitsOf(drafted).join(", ")}.`,
    ...(preview.found ? [`${preview.part ? `In ${preview.part}: ` : ""}${preview.found}`] : []),
    ...(names ? ["", ...formatTable(names, rows)] : []),
    "",
    "A run will compute:",
    ...preview.results.map((result) => `  - ${result}`),
    ...preview.notices.map((notice) => `Note: ${notice}`),
    ...others.map((other) => `It may also be ${other.what}. For that, add --format ${other.format.name}.`),
    ...Object.entries(alternatives).map(
      ([key, [value]]) => `It can also be read with --set ${key}=${forShell(String(value))}.`,
    ),
  ];
}

export const initCommand = command(
  "init <path>",
  "Write a pipeline for your logs, and say what it will compute",
  (yargs) =>
    yargs
      .positional("path", required("A log, a table, or a folder of them"))
      .option("file", text("The pipeline to write", { default: "pipeline.yaml", coerce: onePath("--file") }))
      .option("force", flag("Replace that file if it exists"))
      .option("format", text("The source's format, in place of a guess"))
      .option("set", repeated("Give a setting, as key=value"))
      .example("$0 init /var/lib/sacct-dumps", "")
      .example("$0 init pods.csv --file pods.yaml", "")
      .example("$0 init daily.csv --format series --set time_zone=Asia/Tokyo", ""),
  async ({ path, file, force, format, set }) => {
    const { initPipeline } = await import("../init/init.js");
    const drafted = await initPipeline(path, file, { force, format, set });
    const { waiting } = drafted.preview;
    const run = `tracecast run ${forShell(file)}`;
    const next = waiting
      ? [
          waiting.reason,
          `Wrote ${file}. Until there is more input, make its tables with: ${run} --select ${waiting.select}`,
        ]
      : [`Wrote ${file}. Run it with: ${run}`];
    const lines = [...linesOf(drafted), "", ...next];
    console.log(lines.map(printable).join("\n"));
  },
);
