import { requireWithin, TracecastError } from "../../../errors.js";

export interface FetchOptions {
  baseUrl: string;
  /** Table names, each of which may be a list with commas. */
  tables: string[];
  /** Such as `0-3,10`. Without it, every part. */
  parts?: string;
  workers: number;
  retries: number;
  stallS: number;
  /** The wait before the first retry. */
  backoffMs: number;
}

export const FETCH_DEFAULTS: FetchOptions = {
  baseUrl: "https://storage.googleapis.com/clusterdata-2011-2/",
  tables: ["task_events", "job_events", "task_usage", "machine_events"],
  workers: 4,
  retries: 5,
  stallS: 60,
  backoffMs: 1000,
};

export function checkLimits({ workers, retries, stallS }: FetchOptions): void {
  requireWithin("--workers", workers, 1, 64, 1);
  requireWithin("--retries", retries, 0, 1e9, 1);
  // Node's fetch gives up on a silent connection by itself after 300 s.
  requireWithin("--stall-seconds", stallS, 0.001, 300);
}

/** The address with a closing slash, so that paths resolve under it and not beside it. */
export function parseBaseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new TracecastError(
      "usage",
      "--base-url or TRACECAST_BASE_URL is not usable. Give the http or https address of the folder that holds SHA256SUM, with no login or query.",
    );
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}
