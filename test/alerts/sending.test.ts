import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { changesBetween, webhookBody } from "#dist/alerts/messages.js";
import { HOUR } from "../support/load.js";
import { reportOf } from "../support/report.js";
import { writeText } from "../support/series-table.js";
import {
  entriesOf,
  latestRecord,
  runCommand,
  runPipeline,
  sets,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { jobsOf, nightsOf, QUICK, startWebhook, WITHOUT_FORECASTS } from "./site.js";

afterEach(() => vi.unstubAllEnvs());

const jam = (hour) => (hour >= 240 && hour < 288 ? { wait: 2 * HOUR } : {});
const statuses = ({ alerts }) => alerts.map(({ status, rule }) => `${status} ${rule}`);
const textsUnder = (folder) =>
  entriesOf(folder)
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .map((path) => readFileSync(path, "latin1"));

async function sendingSite(answers = []) {
  const webhook = await startWebhook(answers);
  vi.stubEnv("TRACECAST_WEBHOOK_URL", webhook.url);
  return {
    ...webhook,
    ...nightsOf("slurm", "dump.txt", { select: WITHOUT_FORECASTS, set: { "alerts.send": "[webhook]" } }),
  };
}

test("one message when an alert begins, one when it clears, and none between or from a borrower", async () => {
  const { night, taken, source, out } = await sendingSite();
  const counts = [];
  for (const days of [10, 11, 11, 12, 14, 15]) {
    await night(jobsOf(days, jam));
    counts.push(taken.length);
    if (days === 12)
      await runPipeline("slurm", source, {
        from: out,
        select: "+alerts",
        set: { ...QUICK, "alerts.send": "[webhook]" },
      });
  }
  expect(counts).toEqual([0, 1, 1, 1, 2, 2]);
  expect(taken.map(statuses)).toEqual([["firing long_waits"], ["resolved long_waits"]]);
  expect(taken[0].text).toMatch(/Alerts: 1 began.\n```\nALERT long_waits \(all\): Jobs waited 1.8 h/);
});

test("a delivery that fails costs no table, is tried again, and leaves the address nowhere", async () => {
  const { night, taken, out, url } = await sendingSite([500, 302]);
  for (const problem of ["HTTP 500", "HTTP 302"]) {
    expect(await night(jobsOf(11, jam))).toHaveLength(1);
    expect(latestRecord(out)).toMatchObject({
      status: "succeeded",
      warnings: [expect.stringContaining(problem)],
    });
  }
  for (const address of [url.replace("//", "//me:pw@"), url.replace("http", "htp"), "s3cr3t-key", ""]) {
    vi.stubEnv("TRACECAST_WEBHOOK_URL", address);
    await night(jobsOf(11, jam));
    expect(latestRecord(out).warnings).toEqual([expect.stringContaining("TRACECAST_WEBHOOK_URL")]);
  }
  vi.stubEnv("TRACECAST_WEBHOOK_URL", url);
  for (const days of [14, 15]) await night(jobsOf(days, jam));
  expect(taken.map(statuses)).toEqual([["firing long_waits", "resolved long_waits"]]);
  expect(textsUnder(out).filter((text) => text.includes("s3cr3t"))).toEqual([]);
});

test("nothing is sent unless it is asked for, and standard output has it even under --quiet", async () => {
  const { deliver, source, out, taken } = await sendingSite();
  deliver(jobsOf(11, jam));
  const args = [
    "run",
    "slurm",
    "--source",
    source,
    "--out",
    out,
    "--quiet",
    ...WITHOUT_FORECASTS.flatMap((name) => ["--select", name]),
  ];
  const printed = [];
  for (const send of ["[]", "[stdout]", "[stdout]"])
    printed.push((await tracecast([...args, "--set", `alerts.send=${send}`])).stdout);
  expect(printed).toEqual([
    "",
    expect.stringMatching(/^tracecast, slurm. Alerts: 1 began.\nALERT long_waits .*\n$/),
    "",
  ]);
  expect(taken).toEqual([]);
  expect(existsSync(join(out, "metrics.prom"))).toBe(false);
});

test("a log's text stays text in a message, which stays short", () => {
  const alert = (subject) => ({ rule: "machine_hot", subject, message: subject, since: "" });
  const hostile = "<!channel> @here ```\n[a](http://x) \x1b[2J &";
  const { text, alerts } = webhookBody(
    "site",
    changesBetween([], [hostile, ...Array.from({ length: 300 }, (_, n) => `vm-${n}`)].map(alert)),
  );
  expect(text.split("\n")[2]).toMatch("&lt;!channel&gt; @\u200bhere '''\\x0a[a](http://x) \\x1b[2J &amp;");
  expect([text.match(/```/g).length, text.length < 4000, alerts.length]).toEqual([2, true, 301]);
  const filled = webhookBody(
    "site",
    changesBetween([{ ...alert("cpu"), rule: "filling" }], [{ ...alert("cpu"), rule: "full" }]),
  );
  expect([statuses(filled), filled.text.includes("CLEARED")]).toEqual([
    ["firing full", "resolved filling"],
    false,
  ]);
});

test("pseudonyms replace names in messages, metrics, the console and the report, and last", async () => {
  const { deliver, source, out, url, taken } = await sendingSite();
  const people = (hour) => ({
    User: hour === 7 ? "4012399" : hour % 2 ? "zelda.q" : "yorick",
    Account: "xavier_lab",
    JobName: "zelda2_run",
    JobID: `${1000 + (hour >> 2)}_${hour % 4}`,
    End: hour * HOUR + (hour % 4 ? 1 : 9) * HOUR,
  });
  const sql = writeText(
    "SELECT DISTINCT name AS subject, 'Ask ' || name || '.' AS message FROM (SELECT unnest([owner, account]) AS name FROM attempts)",
    "ask.sql",
  );
  const set = {
    ...QUICK,
    pseudonyms: true,
    "load.group_by": "[owner, account]",
    "load.forecast_groups": 1,
    "alerts.send": "[stdout, webhook]",
    "capacity.installed": "[{cpu: 1, owner: yorick}, {cpu: 1, account: xavier_lab}]",
    "tables.ask": `{sql: ${sql}, alert: true}`,
  };
  deliver(jobsOf(5, people));
  const { stdout, stderr } = await runCommand("slurm", source, {
    out,
    set,
    env: { TRACECAST_WEBHOOK_URL: url },
  });
  for (const text of [
    stdout + stderr,
    JSON.stringify(taken),
    readFileSync(join(out, "metrics.prom"), "utf8"),
    JSON.stringify(reportOf(out)),
  ]) {
    expect(text.match(/.{0,40}(zelda|yorick|xavier|4012399)/g)).toBeNull();
    expect(text).toMatch(/user-1/);
    expect(text).toMatch(/account-1/);
  }
  deliver(jobsOf(5, (hour) => (hour === 0 ? { User: "abel" } : hour % 2 ? people(hour) : null)));
  await runPipeline("slurm", source, { out, set, select: "+jobs" });
  expect(await values(out, "SELECT name, pseudonym FROM pseudonyms WHERE kind = 'owner' ORDER BY 2")).toEqual(
    [
      ["yorick", "user-1"],
      ["zelda.q", "user-2"],
      ["4012399", "user-3"],
      ["abel", "user-4"],
    ],
  );
});

test("a run that fails writes metrics too, where the setting says, and over no file of the user's", async () => {
  const folder = join(tempFolder(), "textfiles");
  mkdirSync(folder);
  const source = writeText(
    `unique_id,ds,y\n${Array.from({ length: 60 }, (_, hour) => `a,${1.7e9 + 3600 * hour - 800},${hour % 5}\n`).join("")}`,
  );
  const out = join(tempFolder(), "out");
  const run = (more = {}) =>
    tracecast([
      "run",
      "series",
      "--source",
      source,
      "--out",
      out,
      "--quiet",
      ...sets({ ...QUICK, "forecast.horizon": 3, "metrics.path": folder, ...more }),
    ]);
  const sample = (name) =>
    Number(
      new RegExp(`^tracecast_${name}{pipeline="series"} (.*)`, "m").exec(
        readFileSync(join(folder, "tracecast-series.prom"), "utf8"),
      )[1],
    );
  expect(await run()).toMatchObject({ code: 0, stderr: "" });
  const succeeded = sample("last_success_timestamp_seconds");
  expect([sample("run_success"), sample("input_end_timestamp_seconds")]).toEqual([
    1,
    1.7e9 - 800 + 60 * 3600,
  ]);
  for (const [more, code] of [
    [{ "freshness.fail_h": 1 }, 3],
    [{ "no.such": 1 }, 2],
  ]) {
    expect((await run(more)).code).toBe(code);
    expect(["run_success", "run_exit_code", "last_success_timestamp_seconds"].map(sample)).toEqual([
      0,
      code,
      succeeded,
    ]);
  }
  const trial = await tracecast([
    "run",
    "series",
    "--source",
    "none",
    "--out",
    tempFolder(),
    "--quiet",
    "--set",
    `metrics.path=${folder}`,
  ]);
  expect([trial.stderr, sample("run_exit_code")]).toEqual([
    expect.stringContaining(`is of the runs in ${out}`),
    2,
  ]);
  writeFileSync(join(folder, "tracecast-series.prom"), "mine 1\n");
  expect(await run()).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/metrics were not written .* did not write the file/),
  });
  expect(entriesOf(folder).map((name) => readFileSync(join(folder, name), "utf8"))).toEqual(["mine 1\n"]);
});
