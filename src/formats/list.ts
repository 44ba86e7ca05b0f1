import { z } from "zod";
import { alibaba2018 } from "./alibaba-2018/format.js";
import { alibaba2018Usage } from "./alibaba-2018-usage/format.js";
import { dux } from "./dux/format.js";
import type { Format } from "./format.js";
import { google2011 } from "./google-2011/format.js";
import { machineTable } from "./machine-table/format.js";
import { pbs } from "./pbs/format.js";
import { series } from "./series/format.js";
import { commonSource, type SourceSettings } from "./settings.js";
import { slurm } from "./slurm/format.js";
import { swf } from "./swf/format.js";
import { taskTable } from "./task-table/format.js";

/** In the order in which `init` tries them. */
export const FORMATS: Format[] = [
  google2011,
  slurm,
  pbs,
  swf,
  alibaba2018,
  taskTable,
  machineTable,
  series,
  alibaba2018Usage,
  dux,
];

export const formatOf = ({ format }: SourceSettings): Format => FORMATS.find(({ name }) => name === format)!;

/** The unit of each resource that a source's tasks can request. None for a source without tasks. */
export const requestUnits = (source: SourceSettings): Record<string, string> =>
  formatOf(source).units?.(source) ?? {};

/** The section of a pipeline's settings that says how to read its input. Formats that share a key take the same values. */
export function sourceSection(): z.ZodType<SourceSettings> {
  const ownKeys: z.ZodRawShape = Object.assign({}, ...FORMATS.map(({ settings }) => settings));
  return z
    .strictObject({
      ...commonSource,
      format: z.enum(FORMATS.map(({ name }) => name)),
      ...z.object(ownKeys).partial().shape,
    })
    .superRefine((source: SourceSettings, context) => {
      const refuse = (key: string, message?: string): void => {
        if (message) context.addIssue({ code: "custom", path: [key], input: source, message });
      };
      const format = formatOf(source);
      const foreign = Object.keys(source).find((key) => key in ownKeys && !format.settings?.[key]);
      if (foreign) refuse(foreign, `the format ${format.name} has no use for it`);
      else if (source.columns) refuse("columns", format.checkColumns?.(source.columns));
    });
}
