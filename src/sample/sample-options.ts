import { requireWithin, TracecastError } from "../errors.js";
import { PROFILES, type Profile, type ProfileName } from "./profiles.js";
import { DAY_US, SECOND_US, WINDOW_START_US } from "./trace-time.js";

export interface SampleOptions {
  /** The window's length; fractions are allowed. */
  days: number;
  /** 1 is the real cell's job rate and, in the calibrated profile, its machine count. */
  scale: number;
  seed: number;
  /** Defaults to "calibrated". */
  profile?: ProfileName;
  /** The span of a part. Defaults to the profile's. */
  partS?: number;
  /** The most tasks in one job. Defaults to the profile's. */
  maxJobTasks?: number;
}

/** The options that made data-samples/google-2011. */
export const BUNDLED_SAMPLE = {
  days: 29,
  scale: 0.03,
  seed: 2011,
  profile: "compact",
} as const satisfies SampleOptions;

export interface SampleSettings extends Profile {
  scale: number;
  seed: number;
  /** The first microsecond after the window. */
  endUs: number;
  parts: number;
}

// File names have five digits for the count.
const MAX_PARTS = 99_999;

/** Checks the options and fills in the profile's values. */
export function resolveOptions(options: SampleOptions): SampleSettings {
  const { days, scale, seed, profile: name = "calibrated" } = options;
  if (!(name in PROFILES)) throw new TracecastError("usage", "Choose the profile calibrated or compact.");
  const profile = PROFILES[name];
  const { partS = profile.partS, maxJobTasks = profile.maxJobTasks } = options;

  requireWithin("--days", days, 0.001, 36_500);
  requireWithin("--scale", scale, 0.0001, 10);
  requireWithin("--seed", seed, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, 1);
  requireWithin("--part-seconds", partS, 300, 1e12, 1);
  requireWithin("--max-job-tasks", maxJobTasks, 1, 1e12, 1);

  const windowS = Math.round((days * DAY_US) / SECOND_US);
  // Rounding lets the last part take a small remainder: 29 days are 500 parts of 5,011 s, as Google's are.
  const parts = Math.max(1, Math.ceil(windowS / partS - 0.05));
  if (parts > MAX_PARTS) {
    throw new TracecastError(
      "usage",
      `${days} days in parts of ${partS} s make ${parts} parts, but file names allow ${MAX_PARTS}. ` +
        "Use longer parts or fewer days.",
    );
  }
  return { ...profile, partS, maxJobTasks, scale, seed, parts, endUs: WINDOW_START_US + windowS * SECOND_US };
}
