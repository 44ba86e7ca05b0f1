import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { packagePath } from "../../../package-root.js";
import { type SharedBatch, shardCount } from "./batch.js";
import { MOST_SHARDS } from "./layout.js";
import { isLost, newProgress, reportLost, startBatch, takeShards, waitForHelpers } from "./progress.js";

export interface HelperData {
  progress: Int32Array;
  /** From 1, as the calling thread is 0. */
  thread: number;
}

// A thread that is killed outright cannot say so, and silence is then the only sign.
const LEAST_PATIENCE_MS = 30_000;
/** In multiples of the time that the calling thread spent on its own shards. */
const PATIENCE = 20;

/** The calling thread and its helpers, of which there may be none. */
export class Team {
  private scratch = new SharedArrayBuffer(0);

  constructor(
    private readonly helpers: Worker[],
    private readonly progress: Int32Array,
  ) {}

  /**
   * Shared memory whose contents last for one batch. Trainings reuse it, because a buffer is only
   * freed once every thread that saw it has collected its garbage.
   */
  reserve(bytes: number): SharedArrayBuffer {
    if (this.scratch.byteLength < bytes) this.scratch = new SharedArrayBuffer(bytes);
    return this.scratch;
  }

  /** Returns once every shard is done, whether by a helper or by `differentiate` on this thread. */
  share(batch: SharedBatch, differentiate: (shard: number) => void): void {
    // After a loss, a straggler could still write into the next batch.
    if (isLost(this.progress)) throw lostHelper();
    const shards = shardCount(batch);
    const called = this.helpers.slice(0, shards - 1);
    startBatch(this.progress, called.length);
    for (const helper of called) helper.postMessage(batch);
    const start = performance.now();
    for (const shard of takeShards(this.progress, 0, shards)) differentiate(shard);
    const patienceMs = Math.max(LEAST_PATIENCE_MS, PATIENCE * (performance.now() - start));
    if (waitForHelpers(this.progress, patienceMs)) return;
    reportLost(this.progress);
    throw lostHelper();
  }
}

export async function startTeam(threads: number): Promise<Team> {
  const progress = newProgress();
  const helpers = Array.from({ length: Math.min(threads, MOST_SHARDS) - 1 }, (_, index) =>
    startHelper({ progress, thread: index + 1 }),
  );
  return new Team(await Promise.all(helpers), progress);
}

async function startHelper(workerData: HelperData): Promise<Worker> {
  const path = packagePath("dist", "models", "network", "shards", "helper.js");
  // Some of the process's own flags, such as --input-type, would keep a worker from starting.
  const helper = new Worker(path, { workerData, execArgv: [] });
  await once(helper, "message");
  // `share` has thrown by the time this arrives, and an unheard error would end the process.
  helper.on("error", (error: Error) => process.emitWarning(error));
  helper.on("exit", () => reportLost(workerData.progress));
  helper.unref();
  return helper;
}

function lostHelper(): Error {
  return new Error(
    "A helper thread of the fused engine has ended or stopped answering. " +
      "Training on one thread gives the same weights and needs less memory.",
  );
}
