// Counters in shared memory. `Engine.train` is synchronous, so its thread can receive no message.

/** The first shard that no thread has taken. */
const NEXT = 0;
/** Helpers that have yet to finish with the batch. */
const BUSY = 1;
/** 1 once a helper has ended. */
const LOST = 2;

/** Waiting is counted in naps, so that time spent suspended is not held against a helper. */
const NAP_MS = 100;

export function newProgress(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
}

export function startBatch(progress: Int32Array, helpers: number): void {
  Atomics.store(progress, NEXT, helpers + 1);
  Atomics.store(progress, BUSY, helpers);
}

/** Thread k starts on shard k and then takes what is left, so a slow thread holds up little. */
export function* takeShards(progress: Int32Array, thread: number, shards: number): Generator<number> {
  for (let shard = thread; shard < shards; shard = Atomics.add(progress, NEXT, 1)) yield shard;
}

export function reportDone(progress: Int32Array): void {
  Atomics.sub(progress, BUSY, 1);
  Atomics.notify(progress, BUSY);
}

export function reportLost(progress: Int32Array): void {
  Atomics.store(progress, LOST, 1);
  Atomics.notify(progress, BUSY);
}

export function isLost(progress: Int32Array): boolean {
  return Atomics.load(progress, LOST) === 1;
}

/** Blocks until every helper is done. Returns false if one is lost or takes longer than `patienceMs`. */
export function waitForHelpers(progress: Int32Array, patienceMs: number): boolean {
  for (let leftMs = patienceMs; ; ) {
    const busy = Atomics.load(progress, BUSY);
    if (busy === 0) return true;
    if (leftMs <= 0 || isLost(progress)) return false;
    if (Atomics.wait(progress, BUSY, busy, NAP_MS) === "timed-out") leftMs -= NAP_MS;
  }
}
