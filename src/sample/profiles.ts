export const PROFILE_NAMES = ["calibrated", "compact"] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** The shape of a workload, apart from its length and scale. */
export interface Profile {
  partS: number;
  maxJobTasks: number;
  /** A job that would have n tasks gets n to this power. */
  jobSizePower: number;
  /** The longest typical run of a batch job's tasks; its stragglers run longer. */
  maxRunS: number;
  /** Machines at scale 1. */
  machines: number;
  /** Tasks of long-running services at scale 1. */
  serviceTasks: number;
  /** Logical job names at scale 1. */
  programs: number;
  /** The share of logical jobs whose every run gets a new name. */
  freshNameShare: number;
  /** A request's ratio to the median is raised to this power. */
  requestSpread: number;
  /** The daily and weekly factors are raised to this power. */
  cycleStrength: number;
  /** The chance that a task is slowed far beyond its peers. */
  slowTaskChance: number;
  /** Multiplies the chance that an attempt is cut short and resubmitted. */
  interruptionFactor: number;
  /** Multiplies the chance of each rare record, such as LOST, an update or missing info. */
  oddityFactor: number;
  /** Whether the usage columns other than CPU rate vary between a job's rows. Noise is most of a file's size. */
  noisyUsage: boolean;
}

export const PROFILES: Record<ProfileName, Profile> = {
  calibrated: {
    partS: 5011,
    maxJobTasks: 10_500,
    jobSizePower: 1,
    maxRunS: 86_400,
    machines: 12_477,
    serviceTasks: 120_000,
    programs: 6000,
    freshNameShare: 0.5,
    requestSpread: 1,
    cycleStrength: 1,
    slowTaskChance: 0.045,
    interruptionFactor: 1,
    oddityFactor: 1,
    noisyUsage: true,
  },
  // A month must fit in a few megabytes. With so few jobs an hour, one job of real size would drown the
  // cycles, and the rare records would never occur.
  compact: {
    partS: 86_400,
    maxJobTasks: 40,
    jobSizePower: 0.36,
    maxRunS: 600,
    machines: 200,
    serviceTasks: 130,
    programs: 1200,
    freshNameShare: 0,
    requestSpread: 0.3,
    cycleStrength: 2,
    slowTaskChance: 0.18,
    interruptionFactor: 0.25,
    oddityFactor: 15,
    noisyUsage: false,
  },
};
