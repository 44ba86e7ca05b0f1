// The entry point of a worker thread: performs each assignment that it is sent, and replies.

import { parentPort } from "node:worker_threads";
import { type Fault, messageOf, TracecastError } from "../errors.js";
import { performHere } from "./perform.js";
import type { Assignment, Outcome } from "./stage.js";

export type Reply = { outcome: Outcome } | { message: string; fault?: Fault };

parentPort!.on("message", async (assignment: Assignment) => {
  const reply: Reply = await performHere(assignment).then(
    (outcome) => ({ outcome }),
    (error: unknown) => ({
      message: messageOf(error),
      fault: error instanceof TracecastError ? error.fault : undefined,
    }),
  );
  parentPort!.postMessage(reply);
});
