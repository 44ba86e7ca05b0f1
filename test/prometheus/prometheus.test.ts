// Both ways between tracecast and a real Prometheus. Its samples are synthetic.

import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { range } from "../support/nights.js";
import { runCommand, runPipeline, tempFolder, tracecast, values } from "../support/tracecast.js";
import { listen, startPrometheus } from "./server.js";

const [DAY, STEP, DAYS] = [86_400, 300, 40];
const END = Math.floor(Date.now() / 1000 / DAY - 1) * DAY;
const dateOf = (seconds) => new Date(1000 * seconds).toISOString();
const RULES = packagePath("docs", "monitoring", "rules.yml");
const [dir, out] = [tempFolder(), tempFolder()];

/** Two samples a step, for the last `days` and two steps more. */
const series = (name, days, valueAt) =>
  range(-4, (2 * days * DAY) / STEP + 1).map(
    (index) => `${name} ${valueAt((index + 4) * (STEP / 2))} ${END - days * DAY + (index * STEP) / 2}`,
  );
const HOT = 'hot \\"one\\"';
const POD = 'namespace="shop",container="app",pod="web-';
const GPU = '{Hostname="g1",instance="10.0.0.1:9400",gpu="0"}';
const SAMPLES = [
  ...[
    [HOT, 0.95],
    ["calm", 0.3],
  ].flatMap(([host, busy]) => [
    ...series(
      `node_cpu_seconds_total{instance="${host}",mode="idle",cpu="0"}`,
      DAYS,
      (s) => (1 - busy) * s + 100 * (1 + Math.sin((2 * Math.PI * s) / DAY)),
    ),
    ...series(`node_memory_MemAvailable_bytes{instance="${host}"}`, DAYS, (s) => 600 + (s % 7)),
    ...series(`node_memory_MemTotal_bytes{instance="${host}"}`, DAYS, () => 1000),
  ]),
  ...[
    ["5d4b8c7f9-x7k2p", 0.2],
    ["29012340-b9zzq", 0.3],
  ].flatMap(([pod, cores]) => [
    ...series(`container_cpu_usage_seconds_total{${POD}${pod}"}`, 1, (s) => 1e4 + cores * s),
    ...series(`container_memory_working_set_bytes{${POD}${pod}"}`, 1, () => 100),
    ...series(`kube_pod_container_resource_requests{${POD}${pod}",resource="cpu"}`, 1, () => 0.5),
    ...series(`kube_pod_container_resource_requests{${POD}${pod}",resource="memory"}`, 1, () => 400),
  ]),
  ...Object.entries({ GPU_UTIL: 70, FB_USED: 10, FB_FREE: 70 }).flatMap(([name, value]) =>
    series(`DCGM_FI_DEV_${name}${GPU}`, 1, () => value),
  ),
];

let prometheus, collector;
const metrics = () =>
  existsSync(join(out, "metrics.prom")) ? readFileSync(join(out, "metrics.prom"), "utf8") : "";
beforeAll(async () => {
  collector = await listen((_, response) =>
    response.writeHead(200, { "content-type": "text/plain; version=0.0.4" }).end(metrics()),
  );
  prometheus = await startPrometheus(SAMPLES, {
    global: { scrape_interval: "1s", evaluation_interval: "1s" },
    rule_files: [RULES],
    scrape_configs: [{ job_name: "textfile", static_configs: [{ targets: [collector.address] }] }],
  });
});
afterAll(() => {
  prometheus?.stop();
  collector.server.close().closeAllConnections();
});

async function fetchInto(folder, ...args) {
  const result = await tracecast(["fetch", "prometheus", prometheus.url, folder, ...args]);
  expect(result.code, result.stderr).toBe(0);
  return result.stdout;
}

test("two nights' fetches of over 11,000 steps run to a report, with each step once", async () => {
  const first = [
    "--from",
    dateOf(END - DAYS * DAY + STEP),
    "--until",
    dateOf(END - DAY),
    "--page-steps",
    "11000",
  ];
  expect(await fetchInto(dir, ...first)).toMatch(": 4.");
  expect(await fetchInto(dir, "--until", dateOf(END))).toMatch(": 2.");
  const set = {
    "machines.bucket_s": 3600,
    "machines.horizons_s": "[3600]",
    "machines.backtest_days": 1,
    "lpaw.epochs": 1,
    "tsa.epochs": 1,
    "forecast.effort": "fast",
    "backtest.buckets": 24,
    "capacity.installed": "{cpu: 1.3}",
  };
  await runCommand("machines", dir, { out, set });
  expect(
    await values(
      out,
      "SELECT machine_id, count(cpu), round(avg(cpu), 2), round(avg(memory), 2) FROM machine_usage GROUP BY ALL ORDER BY ALL",
    ),
  ).toEqual([
    ["calm", 24 * DAYS, 0.3, 0.4],
    ['hot "one"', 24 * DAYS, 0.95, 0.4],
  ]);
  expect(await values(out, "SELECT sum(cpu_weight) FROM machine_parts")).toEqual([[(2 * DAYS * DAY) / STEP]]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toMatch("is expected to reach");
});

test("promtool accepts the metrics and the rules, the alerts fire, and the dashboard's queries find their series", async () => {
  expect(execFileSync("promtool", ["check", "metrics"], { input: metrics(), encoding: "utf8" })).toBe("");
  expect(execFileSync("promtool", ["check", "rules", RULES], { encoding: "utf8" })).toMatch("SUCCESS");
  await vi.waitFor(
    async () =>
      expect(
        (await prometheus.ask('ALERTS{alertname="TracecastAlert"}'))
          .map(({ metric }) => metric.subject)
          .sort(),
      ).toEqual(["cpu", 'hot "one"/cpu']),
    { timeout: 60_000, interval: 300 },
  );
  const { panels } = JSON.parse(readFileSync(packagePath("docs", "monitoring", "dashboard.json"), "utf8"));
  const empty = [];
  for (const { expr } of panels.flatMap(({ targets }) => targets))
    if (
      (await prometheus.ask(expr.replaceAll("$pipeline", "machines").replaceAll("$resource", "cpu")))
        .length === 0
    )
      empty.push(expr);
  // Nothing waits in a fleet.
  expect(empty).toEqual(['tracecast_wait_p95_seconds{pipeline="$pipeline"}']);
});

test.each([
  ["kubernetes", ["shop/web/app", 0.6, 0.25]],
  ["dcgm", ["g1/gpu0", 0.7, 0.125]],
])("the preset %s gives fractions of what each has", async (preset, expected) => {
  const folder = tempFolder();
  await fetchInto(folder, "--preset", preset, "--from", dateOf(END - DAY / 2), "--until", dateOf(END));
  const { out } = await runPipeline("machines", folder, { select: "+machine_usage" });
  expect(
    await values(
      out,
      "SELECT machine_id, round(avg(cpu), 4), round(avg(memory), 4) FROM machine_usage GROUP BY ALL",
    ),
  ).toEqual([expected]);
});
