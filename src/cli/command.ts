// The kinds of option that commands share.

import type { ArgumentsCamelCase, Argv, CommandModule, Options } from "yargs";
import { TracecastError } from "../errors.js";
import { bundledPipelines } from "../pipeline/bundled.js";
import { DEFAULT_OUT } from "../pipeline/load-pipeline.js";

/** The handler's arguments take their types from the options. */
export function command<Args>(
  usage: string,
  describe: string,
  builder: (yargs: Argv) => Argv<Args>,
  handler: (args: ArgumentsCamelCase<Args>) => Promise<void>,
): CommandModule<object, Args> {
  return { command: usage, describe, builder, handler };
}

const option =
  <const Kind extends Options>(kind: Kind) =>
  <More extends Options = object>(describe: string, more?: More): Kind & More =>
    ({ ...kind, describe, ...more }) as Kind & More;

export const flag = option({ type: "boolean", default: false as boolean });
export const number = option({ type: "number", requiresArg: true });
export const text = option({ type: "string", requiresArg: true });
export const repeated = option({ type: "string", array: true, nargs: 1 });
export const required = option({ type: "string", demandOption: true });

/** Refuses a path that is empty, as an unset shell variable leaves it, or that is given twice. */
export function onePath(name: string): (value: string | string[]) => string {
  return (value) => {
    if (typeof value === "string" && value !== "") return value;
    throw new TracecastError("usage", `${name} takes exactly one path.`);
  };
}

/** For the commands that take no pipeline. */
export const OUT = { out: text("The output folder", { default: DEFAULT_OUT, coerce: onePath("--out") }) };
export const QUIET = { quiet: flag("Print nothing unless it fails") };

export interface PipelineArguments {
  pipeline: string;
  source?: string;
  out?: string;
  set?: string[];
}

export const OVERRIDES = {
  source: text("The input, in place of source.path", { coerce: onePath("--source") }),
  out: text("The output folder [default: ./out]", { coerce: onePath("--out") }),
  set: repeated("Change a setting, as key=value"),
};

export function pipelineOptions(yargs: Argv): Argv<PipelineArguments> {
  return yargs
    .positional("pipeline", required(`A pipeline's YAML file, or one of ${bundledPipelines().join(", ")}`))
    .options(OVERRIDES);
}

/** For the commands that print either for people or for programs. */
export const TEXT_OR_JSON = {
  format: { choices: ["table", "json"] as const, default: "table" as const, describe: "How to print" },
};
