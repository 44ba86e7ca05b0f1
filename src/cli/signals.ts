import { TracecastError } from "../errors.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;
/** How long a run gets to write its record and tidy up. */
const GRACE_MS = 3000;
/** One signal may come twice: directly, and through the process that started this one under `ulimit -v`. */
const ECHO_MS = 200;

function stopListening(): void {
  for (const name of SIGNALS) process.removeAllListeners(name);
}

/** Aborts at the first SIGINT or SIGTERM. A second one kills the process at once. */
export function abortOnSignals(): AbortSignal {
  const controller = new AbortController();
  for (const name of SIGNALS) {
    process.on(name, () => {
      setTimeout(stopListening, ECHO_MS);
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
  if (fault !== "SIGINT" && fault !== "SIGTERM") return;
  stopListening();
  process.kill(process.pid, fault);
}
