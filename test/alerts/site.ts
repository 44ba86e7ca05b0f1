// A made-up Slurm site, night by night.

import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { dumpOf, HOUR } from "../support/load.js";
import { range } from "../support/nights.js";
import { runPipeline, tempFolder, values } from "../support/tracecast.js";

export const DAY = 24 * HOUR;
/** The rules that need no forecast. */
export const WITHOUT_FORECASTS = ["+attempts", "alerts"];
export const QUICK = {
  "forecast.effort": "fast",
  "forecast.horizon": 24,
  "backtest.buckets": 24,
  "forecast.resources": "[cpu]",
  "network.epochs": 1,
  "forecast.days_ahead": 14,
};

/** A job an hour, which waits a minute and holds 4 cores for an hour. `change` gives other fields, or null for no job. */
export const jobsOf = (days, change = (_hour) => ({})) =>
  range(0, 24 * days).flatMap((hour) => {
    const changed = change(hour);
    const { wait = 60, ...fields } = changed ?? {};
    const Start = hour * HOUR + wait;
    return changed
      ? {
          JobID: 1000 + hour,
          User: "ana",
          Account: "physics",
          JobName: "sim",
          Submit: hour * HOUR,
          Start,
          End: Start + HOUR,
          State: "COMPLETED",
          ReqCPUS: 4,
          ...fields,
        }
      : [];
  });

/** One source and one output folder. `night` replaces the file, runs, and returns the alerts. */
export function nightsOf(pipeline, file, defaults = {}) {
  const [source, out] = [tempFolder(), join(tempFolder(), "out")];
  const path = join(source, file);
  const deliver = (content) => writeFileSync(path, typeof content === "string" ? content : dumpOf(content));
  async function night(content, { set, ...options } = {}) {
    deliver(content);
    await runPipeline(pipeline, pipeline === "series" ? path : source, {
      ...defaults,
      out,
      set: { ...defaults.set, ...set },
      ...options,
    });
    return (await values(out, "SELECT rule, subject, message, since FROM alerts")).map(
      ([rule, subject, message, since]) => ({ rule, subject, message, since }),
    );
  }
  return { source, out, deliver, night };
}

/** A loopback webhook, which answers with `statuses` in turn and then with 200. */
export async function startWebhook(statuses = []) {
  const taken = [];
  const server = createServer(async (request, response) => {
    const [body, status = 200] = [await text(request), statuses.shift()];
    if (status === 200) taken.push(JSON.parse(body));
    response.writeHead(status, { location: request.url }).end(request.url);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/hooks/s3cr3t-key`, taken };
}
