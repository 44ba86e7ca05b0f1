import { WINDOW_START_US } from "./trace-time.js";

/** The simulation's clock. Actions run in time order, so the rows that they write come out sorted. */
export interface Agenda {
  /** 0 until the first `runUntil`, which is how the trace dates whatever began before the window. */
  readonly nowUs: number;
  /** Actions due in the same microsecond run in the order in which they were added. */
  after(delayUs: number, action: () => void): void;
  /** Runs every action due before `timeUs`, those added on the way too. */
  runUntil(timeUs: number): void;
}

interface Entry {
  timeUs: number;
  order: number;
  action: () => void;
}

/** Actions due at or after `endUs` are dropped. */
export function createAgenda(endUs: number): Agenda {
  const heap: Entry[] = [];
  let added = 0;
  const agenda = {
    nowUs: 0,
    after(delayUs: number, action: () => void): void {
      const timeUs = Math.max(agenda.nowUs, WINDOW_START_US) + delayUs;
      if (timeUs < endUs) push(heap, { timeUs, order: added++, action });
    },
    runUntil(timeUs: number): void {
      while (heap.length > 0 && heap[0]!.timeUs < timeUs) {
        const entry = pop(heap);
        agenda.nowUs = entry.timeUs;
        entry.action();
      }
      agenda.nowUs = timeUs;
    },
  };
  return agenda;
}

function precedes(a: Entry, b: Entry): boolean {
  return a.timeUs < b.timeUs || (a.timeUs === b.timeUs && a.order < b.order);
}

function push(heap: Entry[], entry: Entry): void {
  let slot = heap.length;
  while (slot > 0) {
    const parent = (slot - 1) >> 1;
    if (!precedes(entry, heap[parent]!)) break;
    heap[slot] = heap[parent]!;
    slot = parent;
  }
  heap[slot] = entry;
}

function pop(heap: Entry[]): Entry {
  const first = heap[0]!;
  const last = heap.pop()!;
  if (heap.length === 0) return first;
  let slot = 0;
  for (let child = 1; child < heap.length; child = 2 * slot + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1]!, heap[child]!)) child++;
    if (!precedes(heap[child]!, last)) break;
    heap[slot] = heap[child]!;
    slot = child;
  }
  heap[slot] = last;
  return first;
}
