import { TracecastError } from "../errors.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** How long a run gets to write its record and tidy up. */
const GRACE_MS = 3000;

/** Aborts at the first SIGINT or SIGTERM. A second one kills the process at once. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of SIGNALS) {
    process.on(name, () => {
      for (const each of SIGNALS) process.removeAllListeners(each);
      setTimeout(() => process.kill(process.pid, name), GRACE_MS);
      controller.abort(
        new TracecastError(name, `Stopped by ${name}. Finished work is kept for the next run.`),
      );
    });
  }
  return controller.signal;
}

/** Ends the process as the signal would have. Exiting would wait for the queries that are under way. */
export function passOnSignal({ fault }: TracecastError): void {
  if (fault === "SIGINT" || fault === "SIGTERM") process.kill(process.pid, fault);
}
