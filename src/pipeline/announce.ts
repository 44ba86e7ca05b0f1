// What a run tells the world outside its folder: messages and metrics.

import { statSync } from "node:fs";
import { join, parse } from "node:path";
import { writeMetrics } from "../alerts/metrics.js";
import { sendAlerts, undelivered } from "../alerts/send.js";
import { rulesOf } from "../alerts/settings.js";
import { fileNameFor } from "../digest.js";
import { messageOf, TracecastError } from "../errors.js";
import { storePath } from "../runner/output-folder.js";
import { lastRecord } from "../runner/run-record.js";
import { readSources } from "../runner/store.js";
import { inputKindOf, type Settings, settingsSchema } from "./settings.js";

export interface Announcing {
  file: string;
  out: string;
  /** Missing if they could not be read. */
  settings?: Settings;
  /** It borrows another folder's work or models, and must not speak for that folder. */
  isTrial: boolean;
  warn(warning: string): void;
}

const nameOf = (file: string, settings?: Settings): string => settings?.alerts.name ?? parse(file).name;

export async function announceAlerts(
  { file, out, settings, isTrial, warn }: Announcing,
  more: { store: string; print?(text: string): void; signal?: AbortSignal },
): Promise<void> {
  if (!isTrial)
    await sendAlerts({ out, name: nameOf(file, settings), channels: settings!.alerts.send, warn, ...more });
}

/** `error` ended the run, which has left its record in the folder if `ownsFolder`. Nothing here fails it. */
export async function announceRun(
  { file, out, isTrial, warn, ...given }: Announcing,
  { startedMs, error, ownsFolder }: { startedMs: number; error?: unknown; ownsFolder: boolean },
): Promise<void> {
  // The run that holds the folder writes its own.
  if (error instanceof TracecastError && error.fault === "locked") return;
  const settings =
    given.settings ?? (ownsFolder ? settingsSchema.safeParse(lastRecord(out)?.settings).data : undefined);
  const name = nameOf(file, settings);
  const moved = isTrial ? undefined : settings?.metrics.path;
  if (!moved && !ownsFolder) return;
  let path = moved ?? join(out, "metrics.prom");
  try {
    if (moved && statSync(moved, { throwIfNoEntry: false })?.isDirectory())
      path = join(moved, `tracecast-${fileNameFor(name)}.prom`);
    const [source] = ownsFolder && settings?.alerts.send.includes("webhook") ? readSources(out) : [];
    await writeMetrics(path, {
      out,
      name,
      startedMs,
      exitCode: error === undefined ? 0 : error instanceof TracecastError ? error.exitCode : 1,
      undelivered: source && undelivered(storePath(out, source.name)),
      rules: settings ? rulesOf(settings) : [],
      time_zone: settings?.time_zone ?? "UTC",
      hidesNames: settings?.pseudonyms === true && inputKindOf(settings) !== "series",
    });
  } catch (problem) {
    warn(`The metrics were not written to ${path}: ${messageOf(problem)}. Mend that, or set metrics.path.`);
  }
}
