// The entry point of a worker thread: performs each assignment that it is sent, and replies.

import { parentPort } from "node:worker_threads";
import { performHere } from "./perform.js";
import { replyOf } from "./reply.js";
import type { Assignment } from "./unit.js";

parentPort!.on("message", async (assignment: Assignment) => {
  parentPort!.postMessage(await replyOf(performHere(assignment)));
});
