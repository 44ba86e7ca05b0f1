import type { Argv } from "yargs";
import { TracecastError } from "../errors.js";
import { bundledPipelines } from "../pipeline/bundled.js";
import { DEFAULT_OUT } from "../pipeline/load-pipeline.js";

export interface PipelineArguments {
  pipeline: string;
  source?: string;
  out?: string;
  set?: string[];
}

/** Refuses a path that is empty, as an unset shell variable leaves it, or that is given twice. */
export function onePath(flag: string): (value: string | string[]) => string {
  return (value) => {
    if (typeof value === "string" && value !== "") return value;
    throw new TracecastError("usage", `${flag} takes exactly one path.`);
  };
}

/** For the commands that take no pipeline. */
export const OUT_OPTION = {
  out: {
    type: "string",
    default: DEFAULT_OUT,
    requiresArg: true,
    coerce: onePath("--out"),
    describe: "The output folder",
  },
} as const;

export function pipelineOptions(yargs: Argv): Argv<PipelineArguments> {
  return yargs
    .positional("pipeline", {
      type: "string",
      demandOption: true,
      describe: `A pipeline's YAML file, or one of ${bundledPipelines().join(", ")}`,
    })
    .options({
      source: {
        type: "string",
        requiresArg: true,
        coerce: onePath("--source"),
        describe: "The input, in place of source.path",
      },
      out: {
        type: "string",
        requiresArg: true,
        coerce: onePath("--out"),
        describe: "The output folder [default: ./out]",
      },
      set: { type: "string", array: true, nargs: 1, describe: "Change a setting, as key=value" },
    });
}
