// `fetch prometheus` against a loopback stand-in, for the faults that a real server does not show on demand.

import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { fetchPrometheus } from "#dist/formats/machine-table/fetch/fetch-prometheus.js";
import { entriesOf, tempFolder, tracecast } from "../../support/tracecast.js";

const json =
  (body, status = 200) =>
  (response) =>
    response.writeHead(status).end(JSON.stringify(body));
const matrix = (result, more = {}) =>
  json({ status: "success", data: { resultType: "matrix", result }, ...more });
const honest = matrix([{ metric: { instance: "a" }, values: [[0, "0.5"]] }]);

/** It gives `answers` in turn, and then honest ones. */
async function startServer(answers = []) {
  const asked = [];
  const server = createServer(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://127.0.0.1");
    const hours = ["start", "end"].map(
      (name) => (searchParams.get(name) - Date.parse("2026-03-04") / 1000) / 3600,
    );
    asked.push({ pathname, hours, authorization: headers.authorization });
    (answers.shift() ?? honest)(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const [url, dir, waits] = [`http://127.0.0.1:${server.address().port}/prom/`, tempFolder(), []];
  const options = {
    queries: ["cpu=up"],
    until: "2026-03-05",
    stepS: 3600,
    pageSteps: 10,
    stallS: 5,
    retries: 2,
    backoffMs: 1,
    onProgress() {},
    onRetry: (_, ms) => waits.push(ms),
  };
  return { url, dir, asked, waits, fetch: (more) => fetchPrometheus(url, dir, { ...options, ...more }) };
}

test("it pages, goes on after a failure, and fills what an earlier start adds", async () => {
  const { fetch, asked, dir } = await startServer([
    honest,
    json({ status: "error", error: "too many samples" }, 422),
  ]);
  await expect(fetch({ from: "2026-03-04" })).rejects.toThrow(
    /cpu from 2026-03-04T10:00Z on: Prometheus says "too many samples"/,
  );
  expect(entriesOf(dir)).toEqual(["cpu", "cpu/.query", "cpu/20260304T000000Z-20260304T090000Z.json.gz"]);
  for (const from of [undefined, undefined, "2026-03-03T21:30:00Z"]) await fetch({ from });
  expect(asked.map(({ hours }) => hours)).toEqual([
    [0, 9],
    [10, 19],
    [10, 19],
    [20, 24],
    [-2, -1],
  ]);
  expect(asked[0].pathname).toBe("/prom/api/v1/query_range");
  await expect(fetch({ queries: ["cpu=down"] })).rejects.toThrow("another query or step");
});

test("it backs off on 429 and 503, and saves no reply that is cut short or partial", async () => {
  const busy = (status, headers?) => (response) => response.writeHead(status, headers).end();
  const cut = (response) => response.end('{"status":"success","data":{"resultType":"matrix","result":[');
  const partial = matrix([{ metric: { instance: "a" } }], { warnings: ["a store is down"] });
  const { fetch, waits, dir } = await startServer([
    busy(429, { "retry-after": "0.02" }),
    busy(503),
    honest,
    cut,
    cut,
    partial,
  ]);
  await expect(fetch({ from: "2026-03-04" })).rejects.toThrow("may be partial");
  expect(waits).toEqual([20, 2, 1, 2]);
  expect(entriesOf(dir)).toHaveLength(3);
});

test("a query without series, or without labels, is an error", async () => {
  const { fetch } = await startServer([matrix([]), matrix([{ metric: {} }])]);
  await expect(fetch({ from: "2026-03-05" })).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringMatching("gave no series"),
  });
  await expect(fetch({ from: "2026-03-05" })).rejects.toThrow("no label");
});

test("the token comes from the environment and is never shown, and there is no default address", async () => {
  const { url, dir, asked } = await startServer([json({ status: "error", error: "bad token t0ken" }, 400)]);
  const { code, stderr } = await tracecast(["fetch", "prometheus", url, dir], {
    env: { TRACECAST_PROMETHEUS_TOKEN: "t0ken\n" },
  });
  expect([code, stderr.includes("t0ken"), asked[0].authorization]).toEqual([1, false, "Bearer t0ken"]);
  expect((await tracecast(["fetch", "prometheus", dir])).code).toBe(2);
});
