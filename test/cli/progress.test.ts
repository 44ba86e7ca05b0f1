import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createProgress } from "../../src/cli/progress.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function watch(isTTY, quiet = false) {
  const written = [];
  const progress = createProgress({ isTTY, columns: 100, write: (text) => written.push(text) }, quiet);
  progress.update("ingest", 0, 4);
  vi.advanceTimersByTime(8000);
  progress.update("ingest", 1, 4);
  vi.advanceTimersByTime(2000);
  progress.line("ingest done");
  progress.close();
  return written;
}

test("a terminal gets a bar with the time left", () => {
  expect(watch(true)).toContain("\r\x1b[Kingest [#####---------------] 1/4 after 10.0 s, about 22.0 s left");
});

test("a log gets a few plain lines", () => {
  expect(watch(false).join("")).toBe("ingest 1/4 after 10.0 s, about 22.0 s left\ningest done\n");
});

test("quiet prints nothing", () => {
  expect(watch(true, true)).toEqual([]);
});
