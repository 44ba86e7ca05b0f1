// A Slurm array task: performs the units in the orders that it is given, and delivers each.

import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { localExecutor } from "../executor.js";
import { readJson, writeJson } from "../json-file.js";
import { replyOf } from "../reply.js";
import { donePath, type Order, type Orders, stopPath } from "./mailbox.js";

const [ordersPath, scratchRoot] = process.argv.slice(2);
const { mailbox, cpus, memoryMb, units } = readJson<Orders>(ordersPath!)!;
const node = process.env.SLURMD_NODENAME ?? hostname();
const executor = localExecutor(cpus, memoryMb);
const threads = Math.max(1, Math.floor(executor.slots / units.length));
const log = (text: string): void => console.log(`${new Date().toISOString()} ${node} ${text}`);

async function attempt(order: Order): Promise<void> {
  const { cacheKey, unit } = order;
  if (existsSync(stopPath(mailbox)) || existsSync(donePath(mailbox, cacheKey))) return;
  // Fails if a later run has taken the mailbox away.
  const delivery = mkdtempSync(join(mailbox, "attempt-"));
  const scratch = mkdtempSync(join(scratchRoot!, "unit-"));
  try {
    log(`${unit.key}: started`);
    const folder = join(delivery, "output");
    mkdirSync(folder);
    const reply = await replyOf(
      executor.perform({ ...order, folder, scratch, threads }).then((outcome) => ({ ...outcome, node })),
    );
    log(
      `${unit.key}: ${"outcome" in reply ? "finished" : reply.message}. Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`,
    );
    writeJson(join(delivery, "reply.json"), reply);
    renameSync(delivery, donePath(mailbox, cacheKey));
  } catch (error) {
    // Another attempt at the unit may have been first.
    if (!existsSync(donePath(mailbox, cacheKey))) throw error;
  } finally {
    for (const path of [delivery, scratch]) rmSync(path, { recursive: true, force: true });
  }
}

await pLimit(executor.slots).map(units, attempt);
await executor.close();
