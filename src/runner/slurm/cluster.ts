import { slotsFor } from "../executor.js";
import type { SlurmSettings } from "./commands.js";

/** One run's use of a cluster. */
export interface Cluster {
  settings: SlurmSettings;
  /** Of all jobs for one output folder, so that a later run can find them. */
  jobName: string;
  mailbox: string;
  logFolder: string;
  spillFolder?: string;
  signal: AbortSignal;
  onWait(message: string): void;
}

/** How long the controller may be away. */
export const OUTAGE_MS = 600_000;
const PAUSES_MS = { folder: [200, 2000], queue: [2000, 30_000] } as const;

/** The longer something has taken, the less often it is looked at. squeue(1) asks for that. */
export function pauseMs(at: keyof typeof PAUSES_MS, startedMs: number): number {
  const [least, most] = PAUSES_MS[at];
  return Math.min(most, Math.max(least, (Date.now() - startedMs) / 10));
}

/** Node, the unpacking and the models need the rest. */
export const duckdbMb = ({ memory_mb }: SlurmSettings): number => Math.floor(memory_mb / 2);
export const unitsAtOnce = (settings: SlurmSettings): number => slotsFor(settings.cpus, duckdbMb(settings));
