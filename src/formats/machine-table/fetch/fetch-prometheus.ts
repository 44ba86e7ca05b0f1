import { join } from "node:path";
import { z } from "zod";
import { requireWithin, TracecastError } from "../../../errors.js";
import { TransferError } from "../../../files/download/request.js";
import { type RetryPolicy, withRetries } from "../../../files/download/retry.js";
import { PRESETS, type Queries } from "./presets.js";
import { type Page, queryRange, rangeUrl, type Server, TOKEN_VARIABLE } from "./range-query.js";
import { missingPages, requireSameQuery, savedPages, savePage } from "./saved-pages.js";

export interface PrometheusOptions extends RetryPolicy {
  preset?: keyof typeof PRESETS;
  /** Each is `metric=query`. */
  queries: string[];
  from?: string;
  until?: string;
  stepS: number;
  pageSteps: number;
  stallS: number;
  onProgress(label: string, done: number, total: number): void;
}

export interface Fetched {
  files: number;
  /** Where each metric's files now end. */
  ends: Record<string, Date>;
}

const FIRST_DAYS = 28;
/** The newest samples may still be on their way to the server. */
const SETTLE_S = 120;
/** A rate needs several scrapes. */
const SHORTEST_WINDOW_S = 300;
const MOST_PAGES = 100_000;

/** Saves what each query has given since the folder's last file, a page at a time. */
export async function fetchPrometheus(
  address: string,
  dir: string,
  options: PrometheusOptions,
): Promise<Fetched> {
  const { stepS, pageSteps, stallS } = options;
  requireWithin("--step-seconds", stepS, 1, 86_400, 1);
  requireWithin("--page-steps", pageSteps, 1, 11_000, 1);
  requireWithin("--retries", options.retries, 0, 1e9, 1);
  requireWithin("--stall-seconds", stallS, 0.001, 300);
  const server = serverAt(address, stallS);
  const plans = Object.entries(queriesOf(options)).map(([metric, query]) => {
    const folder = join(dir, metric);
    requireSameQuery(folder, query, stepS);
    return { metric, query, folder, pages: pagesToFetch(savedPages(folder), options) };
  });

  const fetched: Fetched = { files: 0, ends: {} };
  for (const { metric, query, folder, pages } of plans) {
    for (const [index, page] of pages.entries()) {
      const reply = await fetchPage(server, metric, query, page, options);
      if (reply) savePage(folder, page, reply, query, stepS);
      fetched.files += Number(reply !== undefined);
      options.onProgress(metric, index + 1, pages.length);
    }
    const last = savedPages(folder).at(-1);
    if (last) fetched.ends[metric] = new Date(1000 * last.until);
  }
  const empty = plans.find(({ metric }) => !(metric in fetched.ends));
  if (!empty) return fetched;
  throw new TracecastError(
    "input",
    `The query for ${empty.metric} gave no series in that time. Check --from and --preset, or try it in Prometheus: ${empty.query}`,
  );
}

function serverAt(address: string, stallS: number): Server {
  const token = process.env[TOKEN_VARIABLE]?.trim();
  // Node would quote it in its own error.
  if (token && /[^ -~]/.test(token))
    throw new TracecastError("usage", `${TOKEN_VARIABLE} has a line end, or a character that is not ASCII.`);
  return { url: rangeUrl(address), token, user: process.env.TRACECAST_PROMETHEUS_USER, stallS };
}

function queriesOf({ preset, queries, stepS }: PrometheusOptions): Queries {
  const own = queries.map((given) => {
    const [, metric, query] = /^(cpu|memory|disk)=(.*\S.*)$/s.exec(given) ?? [];
    if (metric) return [metric, query];
    throw new TracecastError("usage", `--query ${given}: expected cpu=, memory= or disk=, and then a query.`);
  });
  if (new Set(own.map(([metric]) => metric)).size < own.length)
    throw new TracecastError("usage", "--query names one metric twice. Join the two with PromQL's or.");
  const chosen = preset ?? (own.length === 0 ? "node" : undefined);
  return {
    ...(chosen && PRESETS[chosen](`${Math.max(stepS, SHORTEST_WINDOW_S)}s`)),
    ...Object.fromEntries(own),
  };
}

function secondsOf(option: string, text: string): number {
  if (z.union([z.iso.date(), z.iso.datetime({ offset: true })]).safeParse(text).success)
    return Date.parse(text) / 1000;
  throw new TracecastError(
    "usage",
    `${option} is ${text}. Give a date in UTC or a time with its zone, as in 2026-03-04 or 2026-03-04T15:00:00Z.`,
  );
}

function pagesToFetch(saved: Page[], { from, until, stepS, pageSteps }: PrometheusOptions): Page[] {
  const last = Math.min(until ? secondsOf("--until", until) : Infinity, Date.now() / 1000 - SETTLE_S);
  const first = from ? secondsOf("--from", from) : (saved.at(-1)?.until ?? last - FIRST_DAYS * 86_400);
  if (from && first > last)
    throw new TracecastError("usage", "--from has to lie in the past, and before --until.");
  if ((last - first) / stepS / pageSteps > MOST_PAGES)
    throw new TracecastError(
      "usage",
      `That takes over ${MOST_PAGES} requests. Give a later --from, or a longer --step-seconds.`,
    );
  // Steps fall on the same instants every night, and on the starts of buckets.
  const span = { from: Math.ceil(first / stepS) * stepS, until: Math.floor(last / stepS) * stepS };
  return missingPages(span, saved, stepS, pageSteps);
}

async function fetchPage(
  server: Server,
  metric: string,
  query: string,
  page: Page,
  options: PrometheusOptions,
): Promise<string | undefined> {
  const discreet = (text: string): string => (server.token ? text.replaceAll(server.token, "...") : text);
  try {
    return await withRetries(() => queryRange(server, query, page, options.stepS), {
      ...options,
      onRetry: (reason, waitMs) => options.onRetry(discreet(`${metric}: ${reason}`), waitMs),
    });
  } catch (error) {
    if (!(error instanceof TransferError)) throw error;
    const from = new Date(1000 * page.from).toISOString().slice(0, 16);
    throw new TracecastError(
      "stage",
      discreet(
        `Could not fetch ${metric} from ${from}Z on: ${error.message}. The files so far are whole, and the same command goes on from there.`,
      ),
    );
  }
}
