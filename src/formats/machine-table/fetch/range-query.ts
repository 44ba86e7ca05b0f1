// One page of a range query, from Prometheus' HTTP API.

import { TracecastError } from "../../../errors.js";
import { fetchByProxy } from "../../../files/download/http.js";
import { reasonOf, requireAvailable, TransferError } from "../../../files/download/request.js";

export interface Server {
  url: URL;
  token?: string;
  /** With it, the token is this user's password. */
  user?: string;
  stallS: number;
}

/** In seconds since 1970. Both ends count. */
export interface Page {
  from: number;
  until: number;
}

interface Reply {
  status?: string;
  error?: string;
  warnings?: string[];
  data?: { resultType?: string; result?: { metric: Record<string, string> }[] };
}

export const TOKEN_VARIABLE = "TRACECAST_PROMETHEUS_TOKEN";

/** The address of the range queries of the server that a user has named. */
export function rangeUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) {
    throw new TracecastError(
      "usage",
      `The address is not usable. Give Prometheus' http or https address, with no login or query. A token goes in ${TOKEN_VARIABLE}.`,
    );
  }
  url.pathname = url.pathname.replace(/(\/api\/v1(\/query_range)?)?\/*$/, "/api/v1/query_range");
  return url;
}

function headersOf({ token, user }: Server): Record<string, string> {
  if (!token) return {};
  return {
    authorization: user ? `Basic ${Buffer.from(`${user}:${token}`).toString("base64")}` : `Bearer ${token}`,
  };
}

function parsed(text: string): Reply {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** The reply as it came, or undefined if it has no series. */
export async function queryRange(
  server: Server,
  query: string,
  { from, until }: Page,
  stepS: number,
): Promise<string | undefined> {
  const parameters = new URLSearchParams({
    query,
    start: String(from),
    end: String(until),
    step: String(stepS),
  });
  const [response, text] = await fetchByProxy(new URL(`?${parameters}`, server.url), {
    headers: headersOf(server),
    signal: AbortSignal.timeout(1000 * server.stallS),
  })
    .then(async (response) => [response, await response.text()] as const)
    .catch((error: unknown) => {
      throw new TransferError("transient", reasonOf(error));
    });
  requireAvailable(response);
  const { status, error, warnings = [], data } = parsed(text);
  if (response.status === 401 || response.status === 403)
    throw new TransferError("refused", `HTTP ${response.status}. Check ${TOKEN_VARIABLE}`);
  if (status === "error")
    throw new TransferError("refused", `Prometheus says "${String(error).slice(0, 500)}"`);
  if (!response.ok) throw new TransferError("refused", `HTTP ${response.status}. Check the address`);
  if (data?.resultType !== "matrix" || !Array.isArray(data.result))
    throw new TransferError("wrong", "the reply is not the whole JSON of a range query");
  const warning = warnings.find((each) => !each.startsWith("PromQL info"));
  if (warning)
    throw new TransferError("wrong", `the reply may be partial, since it warns "${warning.slice(0, 500)}"`);
  if (data.result.some(({ metric = {} }) => Object.keys(metric).every((label) => label === "__name__")))
    throw new TransferError(
      "refused",
      "a series has no label to name its machine. Keep one, as in sum by (instance) (...)",
    );
  return data.result.length > 0 ? text : undefined;
}
