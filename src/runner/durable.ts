// A rename can reach the disk before the bytes that it names. So whatever has to outlast a power cut is synced
// before its rename, and the folder that holds the new name after it.

import { closeSync, fsyncSync, mkdirSync, openSync, readdirSync, renameSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join } from "node:path";

/** For a folder or a small file. */
export function syncPath(path: string): void {
  const descriptor = openSync(path, "r");
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Syncs a folder with all that it holds, off the main thread. */
export async function syncTree(folder: string): Promise<void> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() || entry.isDirectory())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const path of [...paths, folder]) {
    const file = await open(path, "r");
    await file.sync().finally(() => file.close());
  }
}

/** `from` has to be synced already. */
export function renameDurably(from: string, to: string): void {
  renameSync(from, to);
  syncPath(dirname(to));
}

export function makeFolderDurably(folder: string): void {
  const first = mkdirSync(folder, { recursive: true });
  for (let path = folder; first && path.length >= first.length; path = dirname(path)) syncPath(dirname(path));
}
