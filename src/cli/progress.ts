import { formatDuration } from "../figures.js";

export interface Progress {
  /** Reports that `done` of `total` pieces of the work called `label` are finished. */
  update(label: string, done: number, total: number): void;
  /** Prints a line that stays, and ends the work in progress. */
  line(text: string): void;
  close(): void;
}

interface Work {
  label: string;
  done: number;
  total: number;
  startedMs: number;
  /** When the work should end, at the pace so far. */
  endsMs?: number;
}

const REDRAW_MS = 250;
const LOG_EVERY_MS = 10_000;
const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\x1b[K";

function describe({ label, done, total, startedMs, endsMs }: Work, withBar: boolean): string {
  const filled = Math.round((BAR_WIDTH * done) / Math.max(total, 1));
  const bar = withBar ? ` [${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}]` : "";
  const now = Date.now();
  const left = endsMs !== undefined && endsMs > now ? `, about ${formatDuration(endsMs - now)} left` : "";
  return `${label}${bar} ${done}/${total} after ${formatDuration(now - startedMs)}${left}`;
}

/** A bar that redraws itself on a terminal; anywhere else, a plain line every ten seconds. */
export function createProgress(stream: NodeJS.WriteStream, quiet: boolean): Progress {
  if (quiet) return { update() {}, line() {}, close() {} };
  const clear = stream.isTTY ? CLEAR_LINE : "";
  let work: Work | undefined;
  let shownMs = 0;

  function show(): void {
    if (!work || Date.now() - shownMs < (stream.isTTY ? REDRAW_MS : LOG_EVERY_MS)) return;
    shownMs = Date.now();
    const text = describe(work, stream.isTTY);
    stream.write(stream.isTTY ? clear + text.slice(0, (stream.columns || 80) - 1) : `${text}\n`);
  }
  const timer = setInterval(show, REDRAW_MS).unref();

  return {
    update(label, done, total) {
      const now = Date.now();
      if (work?.label !== label) {
        work = { label, done, total, startedMs: now };
        shownMs = now;
      }
      Object.assign(work, { done, total });
      if (done > 0) work.endsMs = work.startedMs + ((now - work.startedMs) * total) / done;
      show();
    },
    line(text) {
      work = undefined;
      stream.write(`${clear}${text}\n`);
    },
    close() {
      clearInterval(timer);
      stream.write(clear);
    },
  };
}
