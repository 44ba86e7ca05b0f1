import type { Dispatcher, RequestInit, Response } from "undici";

/** As for curl, it may lack its scheme. A SOCKS proxy is always given the host's name. */
const proxyIn = (name: string): string | undefined =>
  (process.env[name] ?? process.env[name.toUpperCase()])
    ?.replace(/^(?!\w+:\/\/|$)/, "http://")
    .replace(/^socks5h:/, "socks5:");

async function proxyAgent(): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await import("undici");
  try {
    // Proxies commonly tunnel only to port 443.
    return new EnvHttpProxyAgent({
      proxyTunnel: false,
      httpProxy: proxyIn("http_proxy"),
      httpsProxy: proxyIn("https_proxy"),
    });
  } catch {
    // Without its cause, which may quote a password.
    throw new Error(
      "Proxy address in HTTPS_PROXY or HTTP_PROXY is malformed. Write a password's marks as %23 and the like",
    );
  }
}

/** As `fetch`, but through the proxy that HTTPS_PROXY, HTTP_PROXY and NO_PROXY name, which Node's own ignores. */
export async function fetchByProxy(url: string | URL, init: RequestInit): Promise<Response> {
  const [{ fetch }, dispatcher] = await Promise.all([import("undici"), proxyAgent()]);
  try {
    const response = await fetch(url, { ...init, dispatcher });
    // It waits for the body.
    dispatcher.close().catch(() => {});
    return response;
  } catch (error) {
    // A tunnel that the proxy never answered would keep the process alive.
    await dispatcher.destroy();
    throw error;
  }
}
