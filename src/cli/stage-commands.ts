// The commands that look into a pipeline's stages. Without a pipeline they take the output folder's last run.

import { requestFor } from "../pipeline/run-pipeline.js";
import { selectStages } from "../runner/select.js";
import { stageStatuses } from "../runner/status.js";
import { command, flag, OVERRIDES, repeated, required, text } from "./command.js";

const PIPELINE = { type: "string", describe: "A pipeline [default: that of the folder's last run]" } as const;

export const showCommand = command(
  "show <stage> [pipeline]",
  "Print a stage's inputs, outputs and settings, and its SQL as a script for DuckDB",
  (yargs) =>
    yargs
      .positional("stage", required("A stage, or a table that one writes"))
      .positional("pipeline", PIPELINE)
      .options({ ...OVERRIDES, unit: text("Only this batch or file of the stage") })
      .example("$0 show task_labels | less", "")
      .example("$0 show task_labels --set labels.multiplier=2 | duckdb", ""),
  async ({ stage, pipeline, unit, ...options }) => {
    const { showStage } = await import("../pipeline/show.js");
    console.log((await showStage(await requestFor(pipeline, options), stage, unit)).join("\n"));
  },
);

export const graphCommand = command(
  "graph [pipeline]",
  "Print the stages as a Mermaid flowchart, with the stale ones marked",
  (yargs) =>
    yargs
      .positional("pipeline", PIPELINE)
      .options({
        ...OVERRIDES,
        select: repeated("Only these stages: x, x+ or +x"),
        brief: flag("Leave out each arrow that a longer path implies"),
      })
      .example("$0 graph --select +jobs", "")
      .example("$0 graph nightly.yaml --set labels.multiplier=2 --brief", ""),
  async ({ pipeline, select = [], brief, ...options }) => {
    const { mermaidOf } = await import("../pipeline/graph.js");
    const request = await requestFor(pipeline, options);
    const shown = selectStages(request.stages, select);
    const stale = (await stageStatuses(request)).filter(
      ({ name, reasons }) => shown.has(name) && reasons.length > 0,
    );
    console.log(mermaidOf(request.stages, shown, new Set(stale.map(({ name }) => name)), brief).join("\n"));
  },
);
