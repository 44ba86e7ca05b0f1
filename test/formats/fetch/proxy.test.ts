import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { tempFolder, tracecast } from "../../support/tracecast.js";
import { startBucket } from "./bucket.js";

/** Passes plain requests on to the bucket, and refuses tunnels or leaves them unanswered. */
async function startProxy(bucket, isSilent = false) {
  const seen = [];
  const server = createServer(({ url, headers }, response) => {
    seen.push(url);
    request(new URL(new URL(url).pathname, bucket.url), { headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    ).end();
  })
    .on("connect", ({ url }, socket) => {
      seen.push(`CONNECT ${url}`);
      if (!isSilent) socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    })
    .listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `127.0.0.1:${server.address().port}`, seen };
}

const NONE = Object.fromEntries(
  ["http_proxy", "https_proxy", "no_proxy"]
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, undefined]),
);
const fetchWith = (env, url) =>
  tracecast(
    [
      "fetch",
      "google-2011",
      tempFolder(),
      "--base-url",
      url,
      "--parts",
      "0",
      "--retries",
      "0",
      "--stall-seconds",
      "2",
    ],
    {
      env: { ...NONE, ...env },
    },
  );

test("a download goes through the environment's proxy, but for the hosts in NO_PROXY", async () => {
  const bucket = await startBucket();
  const { address, seen } = await startProxy(bucket);
  expect((await fetchWith({ http_proxy: address }, bucket.url)).code).toBe(0);
  expect(seen.splice(0).sort()).toEqual(bucket.requests.map(({ path }) => `${bucket.url}/${path}`).sort());

  expect((await fetchWith({ HTTP_PROXY: address, NO_PROXY: "127.0.0.1" }, bucket.url)).code).toBe(0);
  expect(seen).toEqual([]);

  const refused = await fetchWith({ HTTPS_PROXY: `http://${address}` }, bucket.url.replace("http", "https"));
  expect(seen).toEqual([`CONNECT ${new URL(bucket.url).host}`]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/proxy.*403/i) });
});

test("a proxy that never answers, or a malformed one, ends the download", async () => {
  const bucket = await startBucket();
  const { address } = await startProxy(bucket, true);
  const url = bucket.url.replace("http", "https");
  expect(await fetchWith({ HTTPS_PROXY: address }, url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("no data for 2 s"),
  });
  const { code, stderr } = await fetchWith({ HTTPS_PROXY: `me:s3c#ret@${address}` }, url);
  expect([code, stderr.includes("HTTPS_PROXY"), stderr.includes("s3c")]).toEqual([1, true, false]);
});
