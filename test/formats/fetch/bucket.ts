import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { digestOf } from "../../../src/digest.js";

export const part = (table, number) => `${table}/part-0000${number}-of-00004.csv.gz`;
export const MACHINES = "machine_events/part-00000-of-00001.csv.gz";

/** Ways to answer a request. Each gets the response, the whole file and the first byte asked for. */
export const honest = (response, body, offset) => {
  if (offset >= body.length) return response.writeHead(416).end();
  response.writeHead(offset > 0 ? 206 : 200).end(body.subarray(offset));
};
export const status = (code, headers?) => (response) => response.writeHead(code, headers).end("no");
export const wrongBytes = (response, body, offset) => honest(response, Buffer.from(body).reverse(), offset);
export const ignoreRange = (response, body) => honest(response, body, 0);
export const hangUp = (response) => response.destroy();
export const silence = () => {};
export const stallAfter = (count, then?) => (response, body, offset) => {
  response.writeHead(offset > 0 ? 206 : 200, { "content-length": body.length - offset });
  response.write(body.subarray(offset, offset + count), then);
};
export const dropAfter = (count) => (response, body, offset) =>
  stallAfter(count, () => response.socket.end())(response, body, offset);

/** A loopback server laid out like Google's bucket. A path gets its `scripts` in turn, then honest answers. */
export async function startBucket(scripts = {}, editList = (list) => list) {
  const tables = ["job_events", "task_constraints", "task_events", "task_usage"];
  const paths = [MACHINES, ...tables.flatMap((table) => [0, 1, 2, 3].map((number) => part(table, number)))];
  const files = Object.fromEntries(paths.map((path) => [path, gzipSync(`${path},${digestOf(path)}\n`)]));
  files.SHA256SUM = Buffer.from(
    editList(paths.map((path) => `${digestOf(files[path])} *${path}\n`).join("")),
  );
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    const path = url.replace("/bucket/", "");
    const offset = Number(/^bytes=(\d+)-$/.exec(headers.range)?.[1] ?? 0);
    requests.push({ path, offset, headers });
    const answer = scripts[path]?.shift() ?? (files[path] ? honest : status(404));
    answer(response, files[path], offset);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}/bucket`,
    files,
    requests,
    offsetsOf: (path) => requests.filter((request) => request.path === path).map(({ offset }) => offset),
  };
}
