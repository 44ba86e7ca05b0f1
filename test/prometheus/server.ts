// A real Prometheus on loopback, filled with made-up samples.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { vi } from "vitest";
import { tempFolder } from "../support/tracecast.js";

export async function listen(handler?) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `127.0.0.1:${server.address().port}` };
}

/** `samples` are lines of OpenMetrics, and `config` is prometheus.yml. */
export async function startPrometheus(samples, config) {
  const folder = tempFolder();
  const [input, data, file] = ["samples.txt", "data", "prometheus.yml"].map((name) => join(folder, name));
  writeFileSync(input, `${samples.join("\n")}\n# EOF\n`);
  writeFileSync(file, JSON.stringify(config));
  execFileSync("promtool", [
    "tsdb",
    "create-blocks-from",
    "openmetrics",
    "--quiet",
    "--max-block-duration=2000h",
    input,
    data,
  ]);
  const { server, address } = await listen();
  await once(server.close(), "close");
  const options = {
    "config.file": file,
    "storage.tsdb.path": data,
    "storage.tsdb.retention.time": "10y",
    "web.listen-address": address,
  };
  const child = spawn(
    "prometheus",
    Object.entries(options).map(([name, value]) => `--${name}=${value}`),
    { stdio: "ignore" },
  );
  const url = `http://${address}`;
  const ask = async (query) =>
    (await (await fetch(`${url}/api/v1/query?${new URLSearchParams({ query })}`)).json()).data.result;
  await vi
    .waitFor(() => ask("1"), { timeout: 60_000, interval: 200 })
    .catch((error) => {
      child.kill();
      throw error;
    });
  return { url, ask, stop: () => child.kill() };
}
