import { z } from "zod";
import { decoderFor } from "../files/text.js";
import type { MachineSettings } from "../machines/settings.js";
import type { RunnerSettings } from "../runner/settings.js";
import { name, type Parsed } from "../setting-types.js";

/** The keys under `source` that every format reads. */
export const commonSource = {
  format: name,
  path: name.optional(),
  synthetic: z.boolean().default(false),
  retain: z.boolean().default(false),
  max_reject_share: z.number().min(0).max(1).default(0),
};

export const freshnessSections = {
  freshness: z
    .strictObject({
      by: z.enum(["rows", "files"]).default("rows"),
      warn_h: z.number().positive().optional(),
      fail_h: z.number().positive().optional(),
    })
    .prefault({}),
};

export type SourceSettings = Parsed<typeof commonSource> & Record<string, unknown>;
export type InputSettings = { source: SourceSettings; time_zone: string } & Parsed<typeof freshnessSections> &
  RunnerSettings &
  Pick<MachineSettings, "machines">;

// Keys that several formats read.

export const columns = z.union(
  [z.record(name, name), z.array(name), name.transform((list) => list.split(/[,|]/))],
  { error: "expected a list of sacct's columns, or names such as {job: workload}" },
);
export const date_format = z.string().regex(/%/, 'expected a format such as "%d/%m/%Y %H:%M"');
export const origin = z.union([z.iso.date(), z.iso.datetime({ local: true, offset: true })], {
  error: "expected a time such as 2026-03-04 or 2026-03-04T15:00:00Z",
});
export const encoding = name.refine((label) => {
  try {
    return Boolean(decoderFor(label));
  } catch {
    return false;
  }
}, "expected an encoding such as windows-1252 or utf-16");
export const max_gap_h = z.number().positive();

/** For `init`, where a log has local times. */
export const localZone = (why: string): [string, string] => [
  Intl.DateTimeFormat().resolvedOptions().timeZone,
  `${why} This is the zone of the machine that wrote this file.`,
];
