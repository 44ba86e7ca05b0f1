import type { Dispatcher, RequestInit, Response } from "undici";

let dispatcher: Dispatcher | undefined;

/** As for curl, it may lack its scheme. */
const proxyIn = (name: string): string | undefined =>
  (process.env[name] ?? process.env[name.toUpperCase()])?.replace(/^(?!\w+:\/\/|$)/, "http://");

/** As `fetch`, but through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, which Node's own ignores. */
export async function fetchByProxy(url: string | URL, init: RequestInit): Promise<Response> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  // Proxies commonly tunnel only to port 443.
  dispatcher ??= new EnvHttpProxyAgent({
    proxyTunnel: false,
    httpProxy: proxyIn("http_proxy"),
    httpsProxy: proxyIn("https_proxy"),
  });
  return fetch(url, { ...init, dispatcher });
}
