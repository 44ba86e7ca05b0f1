import type { Response } from "undici";
import { messageOf } from "../../errors.js";
import { fetchByProxy } from "./http.js";

/** A failure of the server or the network. It concerns one file, where a failure of the disk concerns all. */
export class TransferError extends Error {
  override readonly name = "TransferError";

  constructor(
    readonly kind: "missing" | "wrong" | "refused" | "transient",
    message: string,
    readonly retryAfterMs: number = 0,
  ) {
    super(message);
  }
}

export interface Connection {
  stallS: number;
  signal?: AbortSignal;
}

export interface Chunk {
  /** Where in the file the bytes belong. */
  position: number;
  bytes: Uint8Array;
}

/** The file from `offset` on; or from its start, if the server ignores Range; or nothing, if it ends earlier. */
export async function* requestChunks(
  url: URL,
  offset: number,
  { stallS, signal }: Connection,
): AsyncGenerator<Chunk> {
  signal?.throwIfAborted();
  const request = new AbortController();
  const cancel = (): void => request.abort();
  const stall = setTimeout(() => request.abort(new Error(`no data for ${stallS} s`)), stallS * 1000);
  signal?.addEventListener("abort", cancel);
  try {
    const response = await fetchByProxy(url, {
      headers: { "accept-encoding": "identity", ...(offset > 0 && { range: `bytes=${offset}-` }) },
      signal: request.signal,
    });
    if (response.status === 416 && offset > 0) return;
    checkResponse(response);
    let position = response.status === 206 ? offset : 0;
    for await (const bytes of response.body ?? []) {
      stall.refresh();
      yield { position, bytes };
      position += bytes.length;
    }
  } catch (error) {
    if (error instanceof TransferError) throw error;
    throw new TransferError("transient", reasonOf(error));
  } finally {
    clearTimeout(stall);
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}

/** Throws where the server asks for patience. */
export function requireAvailable({ status, headers }: Response): void {
  if (status >= 500 || status === 429 || status === 408) {
    throw new TransferError("transient", `HTTP ${status}`, 1000 * (Number(headers.get("retry-after")) || 0));
  }
}

function checkResponse(response: Response): void {
  const { ok, status, headers } = response;
  requireAvailable(response);
  if (!ok)
    throw new TransferError(status === 404 || status === 410 ? "missing" : "refused", `HTTP ${status}`);
  const encoding = headers.get("content-encoding") ?? "identity";
  // fetch always decodes such a body, and the checksums are of the bytes as stored.
  if (encoding !== "identity") {
    throw new TransferError("refused", `sent with Content-Encoding ${encoding}, not as stored`);
  }
}

/** fetch says only "fetch failed" or "terminated", and keeps the reason in `cause`. */
export const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause ? rootCause(error.cause) : error;

export function reasonOf(error: unknown): string {
  const cause = rootCause(error);
  return cause instanceof AggregateError ? cause.errors.map(messageOf).join(", ") : messageOf(cause).trim();
}
