import { setMaxListeners } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { digestOfFile } from "../../../digest.js";
import { messageOf, TracecastError } from "../../../errors.js";
import { parseChecksumList } from "../../../files/checksum-list.js";
import { downloadFile, partialPath } from "../../../files/download/download.js";
import { type Connection, requestChunks, TransferError } from "../../../files/download/request.js";
import { type RetryPolicy, withRetries } from "../../../files/download/retry.js";
import { checkLimits, type FetchOptions, parseBaseUrl } from "./fetch-options.js";
import { type ListedPart, parseSelection, selectParts } from "./selection.js";

export interface FetchListener {
  onProgress(step: "check" | "fetch", done: number, total: number): void;
  onRetry(path: string, reason: string, waitMs: number): void;
}

export interface FetchSummary {
  downloaded: number;
  /** Files that were already there and right. */
  kept: number;
  /** Files left alone once the server seemed to be down. */
  untried: number;
  receivedBytes: number;
  failures: FetchFailure[];
}

export interface FetchFailure {
  path: string;
  error: TransferError;
}

const LIST_NAME = "SHA256SUM";
// Without a limit, a lost network would be waited on for every one of 1,500 files.
const MAX_UNREACHED_IN_A_ROW = 10;

/** Brings the chosen parts in `dir` in line with the server's SHA256SUM. Files that fail are in the summary. */
export async function fetchTrace(
  dir: string,
  options: FetchOptions,
  listener: FetchListener,
): Promise<FetchSummary> {
  if (dir === "") throw new TracecastError("usage", "The folder's name is empty. Name one to download into.");
  checkLimits(options);
  const base = parseBaseUrl(options.baseUrl);
  const selection = parseSelection(options.tables, options.parts);
  const list = await readList(new URL(LIST_NAME, base), {
    ...options,
    onRetry: (reason, waitMs) => listener.onRetry(LIST_NAME, reason, waitMs),
  });
  const files = selectParts(parseChecksumList(list.toString()), selection);
  try {
    await saveList(dir, list);
    const needed = await findNeeded(dir, files, listener);
    return {
      ...(await downloadAll(dir, base, needed, options, listener)),
      kept: files.length - needed.length,
    };
  } catch (error) {
    throw new TracecastError(
      "stage",
      `Cannot store the trace in ${dir} (${messageOf(error)}). Make sure it is a writable folder with room to spare, then run the command again to resume.`,
    );
  }
}

async function readList(url: URL, policy: Connection & RetryPolicy): Promise<Buffer> {
  async function attempt(): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    for await (const { bytes } of requestChunks(url, 0, policy)) chunks.push(bytes);
    return Buffer.concat(chunks);
  }
  return withRetries(attempt, policy).catch((error: unknown) => {
    const fault = error instanceof TransferError && error.kind === "missing" ? "input" : "stage";
    throw new TracecastError(
      fault,
      `Cannot get ${url} (${messageOf(error)}). Check the network and --base-url.`,
    );
  });
}

async function saveList(dir: string, list: Buffer): Promise<void> {
  const target = join(dir, LIST_NAME);
  await mkdir(dir, { recursive: true });
  await writeFile(partialPath(target), list);
  await rename(partialPath(target), target);
}

async function findNeeded(dir: string, files: ListedPart[], listener: FetchListener): Promise<ListedPart[]> {
  const needed: ListedPart[] = [];
  for (const [index, file] of files.entries()) {
    listener.onProgress("check", index, files.length);
    const target = join(dir, file.path);
    if (existsSync(target) && (await digestOfFile(target)) === file.digest) {
      await rm(partialPath(target), { force: true });
    } else needed.push(file);
  }
  return needed;
}

async function downloadAll(
  dir: string,
  base: URL,
  files: ListedPart[],
  options: FetchOptions,
  listener: FetchListener,
): Promise<Omit<FetchSummary, "kept">> {
  const failures: FetchFailure[] = [];
  let downloaded = 0;
  let receivedBytes = 0;
  let unreachedInARow = 0;
  const diskFailure = new AbortController();
  const { signal } = diskFailure;
  setMaxListeners(options.workers, signal);
  const onBytes = (count: number): void => {
    receivedBytes += count;
  };

  listener.onProgress("fetch", 0, files.length);
  await pLimit(options.workers).map(files, async ({ path, digest }) => {
    if (signal.aborted || unreachedInARow >= MAX_UNREACHED_IN_A_ROW) return;
    try {
      await downloadFile(
        { url: new URL(path, base), target: join(dir, path), digest, onBytes },
        { ...options, signal, onRetry: (reason, waitMs) => listener.onRetry(path, reason, waitMs) },
      );
      downloaded++;
      unreachedInARow = 0;
    } catch (error) {
      if (!(error instanceof TransferError)) return diskFailure.abort(error);
      failures.push({ path, error });
      unreachedInARow = error.kind === "transient" ? unreachedInARow + 1 : 0;
    }
    listener.onProgress("fetch", downloaded + failures.length, files.length);
  });
  signal.throwIfAborted();
  failures.sort((a, b) => a.path.localeCompare(b.path, "en"));
  return { downloaded, untried: files.length - downloaded - failures.length, receivedBytes, failures };
}
