import { type Fault, messageOf, TracecastError } from "../errors.js";
import type { Outcome } from "./unit.js";

/** How a unit went, as plain data that can cross to another thread or machine. */
export type Reply = { outcome: Outcome } | { message: string; fault?: Fault };

export function replyOf(work: Promise<Outcome>): Promise<Reply> {
  return work.then(
    (outcome) => ({ outcome }),
    (error: unknown) => ({
      message: messageOf(error),
      fault: error instanceof TracecastError ? error.fault : undefined,
    }),
  );
}

export function errorOf({ message, fault }: { message: string; fault?: Fault }): Error {
  return fault ? new TracecastError(fault, message) : new Error(message);
}
