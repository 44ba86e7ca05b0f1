import { setTimeout as sleep } from "node:timers/promises";
import { TransferError } from "./request.js";

export interface RetryPolicy {
  retries: number;
  backoffMs: number;
  signal?: AbortSignal;
  onRetry(reason: string, waitMs: number): void;
}

const MAX_WAIT_MS = 60_000;

/**
 * Repeats `attempt` while another try might help. The count starts again whenever `bytesKept` reaches a
 * new high, so a large file can cross a line that drops more often than `retries` allows.
 */
export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  { retries, backoffMs, signal, onRetry }: RetryPolicy,
  bytesKept: () => number = () => 0,
): Promise<Result> {
  let mostBytes = bytesKept();
  for (let retried = 0; ; retried++) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof TransferError) || error.kind === "missing" || error.kind === "refused")
        throw error;
      const bytes = bytesKept();
      if (bytes > mostBytes) {
        mostBytes = bytes;
        retried = 0;
      }
      if (retried >= retries) throw error;
      const waitMs = Math.min(Math.max(backoffMs * 2 ** retried, error.retryAfterMs), MAX_WAIT_MS);
      onRetry(error.message, waitMs);
      await sleep(waitMs, undefined, { signal });
    }
  }
}
