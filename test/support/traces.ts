import { join, resolve } from "node:path";

/** A path in the folder of real traces. */
export function tracePath(...segments) {
  if (!process.env.TRACECAST_TRACES) throw new Error("Set TRACECAST_TRACES to the folder of real traces.");
  return join(resolve(process.env.TRACECAST_TRACES), ...segments);
}
