import { TracecastError } from "../../../errors.js";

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

const MAX_WORKERS = 64;
// Node's fetch gives up on a silent connection by itself after this long.
const MAX_STALL_S = 300;

export function checkLimits({ workers, retries, stallS }: FetchOptions): void {
  if (!Number.isInteger(workers) || workers < 1 || workers > MAX_WORKERS) {
    throw new TracecastError(
      "usage",
      `--workers is ${workers}. Give a whole number from 1 to ${MAX_WORKERS}.`,
    );
  }
  if (!Number.isInteger(retries) || retries < 0) {
    throw new TracecastError("usage", `--retries is ${retries}. Give a whole number, 0 or more.`);
  }
  if (!(stallS > 0 && stallS <= MAX_STALL_S)) {
    throw new TracecastError(
      "usage",
      `--stall-seconds is ${stallS}. Give a number above 0, up to ${MAX_STALL_S}.`,
    );
  }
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
