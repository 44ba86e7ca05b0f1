// Tells each channel of the alerts that began or cleared since it was last told.

import { join } from "node:path";
import { fetchByProxy } from "../files/download/http.js";
import { rootCause } from "../files/download/request.js";
import { makeFolderDurably } from "../runner/durable.js";
import { readJson, writeJsonDurably } from "../runner/json-file.js";
import { readRows, readSql } from "../tables/database.js";
import { type Alert, type Change, changesBetween, plainText, webhookBody } from "./messages.js";
import { withPublished } from "./published.js";
import type { Channel } from "./settings.js";

const WEBHOOK_VARIABLE = "TRACECAST_WEBHOOK_URL";
const TIMEOUT_MS = 15_000;
/** For a channel that never works. */
const MOST_WAITING = 5000;

/** By channel: the alerts that stood when it was last sent to, and the changes that it has yet to take. */
type Sent = Partial<Record<Channel, { told: Alert[]; waiting: Change[] }>>;

export interface Sending {
  out: string;
  /** The source's folder in the store. */
  store: string;
  name: string;
  channels: Channel[];
  /** Missing for a caller that prints nothing. */
  print?(text: string): void;
  warn(warning: string): void;
  signal?: AbortSignal;
}

const sentPath = (store: string): string => join(store, "sent.json");

/** How many changes the webhook has yet to take. */
export const undelivered = (store: string): number =>
  readJson<Sent>(sentPath(store))?.webhook?.waiting.length ?? 0;

/** The caller holds the output folder. A kill between a delivery and its note repeats the message, and never loses it. */
export async function sendAlerts({
  out,
  store,
  name,
  channels,
  print,
  warn,
  signal,
}: Sending): Promise<void> {
  if (channels.length === 0) return;
  const { standing, mask } = await withPublished(out, ["alerts"], {}, async ({ db, mask }) => ({
    standing: await readRows<Alert>(db, readSql(db, "alerts/read_alerts.sql")),
    mask,
  }));
  const sent = readJson<Sent>(sentPath(store)) ?? {};
  function note(channel: Channel, waiting: Change[]): void {
    sent[channel] = { told: standing, waiting };
    makeFolderDurably(store);
    writeJsonDurably(sentPath(store), sent);
  }
  for (const channel of new Set(channels)) {
    if (channel === "stdout" && !print) continue;
    const { told = [], waiting = [] } = sent[channel] ?? {};
    const changes = [...waiting, ...changesBetween(told, standing)].slice(-MOST_WAITING);
    note(channel, changes);
    if (channel === "webhook" && !process.env[WEBHOOK_VARIABLE]) {
      warn(
        `alerts.send names the webhook, and ${WEBHOOK_VARIABLE} is not set. Set it to the webhook's address.`,
      );
      continue;
    }
    if (changes.length === 0) continue;
    const shown = changes.map(mask.row);
    const problem =
      channel === "stdout" ? print!(plainText(name, shown)) : await post(webhookBody(name, shown), signal);
    if (problem) warn(`The webhook did not take the alerts: ${problem}. The next run tries again.`);
    else note(channel, []);
  }
}

/** Returns what went wrong, if anything. The address is a secret, and both Node's errors and the reply may quote it. */
async function post(body: object, signal?: AbortSignal): Promise<string | undefined> {
  try {
    const response = await fetchByProxy(process.env[WEBHOOK_VARIABLE]!.trim(), {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      // A redirect would be followed without the body, and seem to succeed.
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `HTTP ${response.status}`;
  } catch (error) {
    signal?.throwIfAborted();
    const { name, code, message } = rootCause(error) as NodeJS.ErrnoException;
    if (name === "TimeoutError") return `no answer in ${TIMEOUT_MS / 1000} s`;
    if (message.startsWith("Proxy ")) return message;
    return code && code !== "ERR_INVALID_URL" ? code : `${WEBHOOK_VARIABLE} is no address to post to`;
  }
}
