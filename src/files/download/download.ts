import { constants, statSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { digestOfFile } from "../../digest.js";
import { type Connection, requestChunks, TransferError } from "./request.js";
import { type RetryPolicy, withRetries } from "./retry.js";

export interface Download {
  url: URL;
  target: string;
  digest: string;
  onBytes(count: number): void;
}

/** Where a file is written until it is whole. The dot hides it from `tracecast run`. */
export function partialPath(target: string): string {
  return join(dirname(target), `.${basename(target)}.partial`);
}

/** Downloads one file, and puts it at `target` only once its digest is right. */
export async function downloadFile(download: Download, policy: Connection & RetryPolicy): Promise<void> {
  const { target, digest } = download;
  const partial = partialPath(target);
  async function attempt(): Promise<void> {
    await completePartial(partial, download, policy);
    const found = await digestOfFile(partial);
    if (found === digest) return rename(partial, target);
    await rm(partial);
    throw new TransferError("wrong", `SHA-256 starts ${found.slice(0, 12)}, expected ${digest.slice(0, 12)}`);
  }
  await mkdir(dirname(target), { recursive: true });
  try {
    await withRetries(attempt, policy, () => sizeOf(partial));
  } finally {
    if (sizeOf(partial) === 0) await rm(partial, { force: true });
  }
}

async function completePartial(
  partial: string,
  { url, onBytes }: Download,
  connection: Connection,
): Promise<void> {
  // Not in append mode, where a second download into the same folder could lengthen a file already checked.
  const file = await open(partial, constants.O_WRONLY | constants.O_CREAT);
  try {
    for await (const { position, bytes } of requestChunks(url, sizeOf(partial), connection)) {
      if (position === 0) await file.truncate();
      // A disk that is nearly full takes part of a write, and fails only on the next.
      for (let done = 0; done < bytes.length; ) {
        done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
      }
      onBytes(bytes.length);
    }
  } finally {
    await file.close();
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
