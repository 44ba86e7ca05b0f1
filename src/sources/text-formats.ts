import type { Reader } from "./reader.js";

const inFolder = (folder: string, setup: string[]): Reader => ({
  setup: ["read_fields", ...setup],
  refusals: `${folder}/refusals`,
  samples: `${folder}/read`,
  notices: `${folder}/notices`,
});

/** The formats whose SQL takes the text apart itself: by the line, or as one document. */
export const TEXT_FORMATS = {
  slurm: inFolder("slurm", ["read_lines", "slurm/layout", "slurm/values", "slurm/job_rows"]),
  swf: inFolder("swf", ["read_lines", "swf/layout"]),
  prometheus: inFolder("prometheus", ["prometheus/layout"]),
} satisfies Record<string, Reader>;

export type TextFormat = keyof typeof TEXT_FORMATS;
