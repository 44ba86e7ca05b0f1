import { TracecastError } from "../../../errors.js";
import type { FetchSummary } from "./fetch-trace.js";

const SHOWN_FAILURES = 10;

/** One error for all the files that did not arrive. A missing or wrong one makes it the input's fault. */
export function failureReport({ failures, untried }: FetchSummary): TracecastError {
  const badInput = failures.some(({ error }) => error.kind === "missing" || error.kind === "wrong");
  const more = failures.length - SHOWN_FAILURES;
  const lines = [
    `Could not fetch ${failures.length} ${failures.length === 1 ? "file" : "files"}:`,
    ...failures.slice(0, SHOWN_FAILURES).map(({ path, error }) => `  ${path}: ${error.message}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
    ...(untried > 0 ? [`The server seems to be down, so the other ${untried} went untried.`] : []),
    "Run the command again to fetch only what is lacking, or try another --base-url.",
  ];
  return new TracecastError(badInput ? "input" : "stage", lines.join("\n"));
}
