// The folder on the shared disk through which one run and its Slurm tasks talk. A task works in a folder of its own,
// and renames it to done/<cacheKey> when it is whole. So of two attempts at a unit the first counts, and the other is dropped.
//
//   .tracecast/cluster/<run>/array-N/<index>.json   a task's orders
//   .tracecast/cluster/<run>/done/<cacheKey>/         reply.json, and the unit's output/

import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { linkOrCopy } from "../file-system.js";
import { readJson } from "../json-file.js";
import { clusterPath } from "../output-folder.js";
import type { Reply } from "../reply.js";
import type { Assignment } from "../unit.js";
import { filesUnder, removeAllBut } from "../work.js";

export type Order = Pick<Assignment, "cacheKey" | "unit" | "inputs" | "earlier">;

export interface Orders {
  mailbox: string;
  cpus: number;
  /** For DuckDB, over all units. */
  memoryMb: number;
  units: Order[];
}

/** While it exists, tasks start no more units. */
export const stopPath = (mailbox: string): string => join(mailbox, "stop");
export const donePath = (mailbox: string, cacheKey = ""): string => join(mailbox, "done", cacheKey);

export function readReply(mailbox: string, cacheKey: string): Reply | undefined {
  return readJson<Reply>(join(donePath(mailbox, cacheKey), "reply.json"));
}

/**
 * A new mailbox, with the units that earlier runs' tasks finished. Their mailboxes go, so a task that outlived its
 * cancellation has nowhere to deliver what it made of inputs that may since have changed.
 */
export function openMailbox(out: string): string {
  const root = clusterPath(out);
  const earlier = existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : [];
  const mailbox = join(root, randomUUID());
  mkdirSync(donePath(mailbox), { recursive: true });
  for (const old of earlier) {
    for (const cacheKey of existsSync(donePath(old)) ? readdirSync(donePath(old)) : []) {
      const isGood = "outcome" in (readReply(old, cacheKey) ?? {});
      if (isGood && !existsSync(donePath(mailbox, cacheKey)))
        renameSync(donePath(old, cacheKey), donePath(mailbox, cacheKey));
    }
  }
  removeAllBut(root, [basename(mailbox)]);
  return mailbox;
}

/** Links a delivered unit's output into `folder`. The delivery stays, in case the run dies before it has kept that. */
export function collect(mailbox: string, cacheKey: string, folder: string): void {
  const output = join(donePath(mailbox, cacheKey), "output");
  for (const path of filesUnder(output)) {
    const target = join(folder, relative(output, path));
    mkdirSync(dirname(target), { recursive: true });
    linkOrCopy(path, target);
  }
}
