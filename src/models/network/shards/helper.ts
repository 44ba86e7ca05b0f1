// A helper thread's entry point. It keeps nothing between batches, so trainings may nest or alternate.

import { parentPort, workerData } from "node:worker_threads";
import { floatsAt, loadKernelPool } from "../fused-kernel.js";
import { type SharedBatch, shardCount } from "./batch.js";
import { reportDone, reportLost, takeShards } from "./progress.js";
import { openShardKernel } from "./shard-kernel.js";
import type { HelperData } from "./team.js";

const { progress, thread } = workerData as HelperData;
// An uncaught error ends up here too.
process.on("exit", () => reportLost(progress));

const withKernel = loadKernelPool();
parentPort!.on("message", (batch: SharedBatch) => {
  withKernel((kernel) => {
    const own = openShardKernel(kernel, batch.layout, false);
    floatsAt(kernel, own.weights).set(batch.weights);
    for (const shard of takeShards(progress, thread, shardCount(batch))) own.differentiate(batch, shard);
  });
  reportDone(progress);
});
parentPort!.postMessage("ready");
