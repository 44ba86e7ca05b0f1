import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { digestOf } from "../../../src/digest.js";
import { partialPath } from "../../../src/files/download/download.js";
import { failureReport } from "../../../src/formats/google-2011/fetch/failure-report.js";
import { FETCH_DEFAULTS } from "../../../src/formats/google-2011/fetch/fetch-options.js";
import { fetchTrace } from "../../../src/formats/google-2011/fetch/fetch-trace.js";
import { findGoogleTables } from "../../../src/formats/google-2011/parts.js";
import { entriesOf, tempFolder, tracecast } from "../../support/tracecast.js";
import {
  dropAfter,
  hangUp,
  honest,
  ignoreRange,
  MACHINES,
  part,
  silence,
  stallAfter,
  startBucket,
  status,
  wrongBytes,
} from "./bucket.js";

const FIRST = part("task_events", 0);
const SECOND = part("task_events", 1);

async function fetchFrom(bucket, { dir = tempFolder(), ...options } = {}) {
  const waitsMs = [];
  const summary = await fetchTrace(
    dir,
    {
      ...FETCH_DEFAULTS,
      baseUrl: bucket.url,
      tables: ["task_events"],
      parts: "0-1",
      retries: 2,
      backoffMs: 1,
      ...options,
    },
    { onProgress() {}, onRetry: (_path, _reason, waitMs) => waitsMs.push(waitMs) },
  );
  return { ...summary, dir, waitsMs };
}

const filesIn = (dir) => entriesOf(dir).filter((path) => statSync(join(dir, path)).isFile());

function expectExactly(dir, bucket, paths) {
  expect(filesIn(dir)).toEqual(["SHA256SUM", ...paths].sort());
  for (const path of filesIn(dir)) expect(readFileSync(join(dir, path))).toEqual(bucket.files[path]);
}

function folderWith(files) {
  const dir = tempFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

describe("choosing files", () => {
  test("ranges may overlap, and a one-part table comes with any of them", async () => {
    const bucket = await startBucket();
    const { dir } = await fetchFrom(bucket, {
      tables: ["task_usage,machine_events", "task_usage"],
      parts: "3,1-1,3",
    });
    expectExactly(dir, bucket, [MACHINES, part("task_usage", 1), part("task_usage", 3)]);
    expect(bucket.requests).toHaveLength(4);
  });

  test.each([
    [{ tables: ["tasks"] }, "unknown table tasks"],
    [{ tables: [","] }, "--tables is empty"],
    [{ parts: "" }, '--parts has ""'],
    [{ parts: "3-1" }, '--parts has "3-1"'],
    [{ parts: "1-" }, '--parts has "1-"'],
    [{ parts: "2-999999999" }, "task_events has parts 0-3"],
    [{ workers: 0 }, "--workers is 0"],
    [{ retries: Number.NaN }, "--retries is NaN"],
    [{ stallS: 0 }, "--stall-seconds is 0"],
    [{ baseUrl: "bucket" }, "--base-url"],
  ])("%o is wrong usage, and writes nothing", async (options, message) => {
    const dir = tempFolder();
    await expect(fetchFrom(await startBucket(), { dir, ...options })).rejects.toMatchObject({
      exitCode: 2,
      message: expect.stringContaining(message),
    });
    expect(entriesOf(dir)).toEqual([]);
  });

  test.each([
    [{ SHA256SUM: [status(404)] }, undefined, "SHA256SUM (HTTP 404)"],
    [{}, () => "<html>Sign in</html>", "lists no task_events parts"],
    [{}, (list) => list.replace(SECOND, "other"), "lacks part 1 of task_events"],
  ])("an unusable list is bad input (%#)", async (scripts, editList, message) => {
    await expect(fetchFrom(await startBucket(scripts, editList))).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringContaining(message),
    });
  });

  test("listed paths that leave the folder are neither asked for nor written", async () => {
    const strays = [`../${FIRST}`, "task_events/../../stray"].map((path) => `${digestOf("")} *${path}\n`);
    const bucket = await startBucket({}, (list) => list + strays.join(""));
    const parent = tempFolder();
    await fetchFrom(bucket, { dir: join(parent, "trace"), parts: "0" });
    expect(filesIn(parent)).toEqual(["trace/SHA256SUM", `trace/${FIRST}`]);
    expect(bucket.requests.map(({ path }) => path)).toEqual(["SHA256SUM", FIRST]);
  });
});

describe("a troubled server", () => {
  test.each([
    ["server errors", [status(500), status(503)], [0, 0, 0]],
    ["429 and 408", [status(429), status(408)], [0, 0, 0]],
    ["a hang-up", [hangUp], [0, 0]],
    ["wrong bytes", [wrongBytes], [0, 0]],
    ["more drops than retries", Array(4).fill(dropAfter(10)), [0, 10, 20, 30, 40]],
    ["a drop, then Range ignored", [dropAfter(10), ignoreRange], [0, 10]],
    ["a drop, then wrong bytes", [dropAfter(10), wrongBytes], [0, 10, 0]],
  ])("the file arrives after %s", async (_, script, offsets) => {
    const bucket = await startBucket({ [FIRST]: script, SHA256SUM: [dropAfter(10)] });
    expectExactly((await fetchFrom(bucket)).dir, bucket, [FIRST, SECOND]);
    expect(bucket.offsetsOf(FIRST)).toEqual(offsets);
  });

  test("silence before or during the body is given up on", async () => {
    const bucket = await startBucket({ [FIRST]: [silence], [SECOND]: [stallAfter(10)] });
    expectExactly((await fetchFrom(bucket, { stallS: 0.2, retries: 9 })).dir, bucket, [FIRST, SECOND]);
  });

  test("waits double, and are at least Retry-After", async () => {
    const script = [status(500), status(500), status(500), status(429, { "retry-after": "0.02" })];
    expect((await fetchFrom(await startBucket({ [FIRST]: script }), { retries: 4 })).waitsMs).toEqual([
      1, 2, 4, 20,
    ]);
  });

  test.each([
    ["HTTP 404", status(404), 1, 3],
    ["HTTP 403", status(403), 1, 1],
    ["HTTP 503", status(503), 3, 1],
    ["SHA-256 starts", wrongBytes, 3, 3],
    [
      "sent with Content-Encoding gzip",
      (response, body) => response.writeHead(200, { "content-encoding": "gzip" }).end(body),
      1,
      1,
    ],
  ])("a file that keeps failing with %s fails alone", async (reason, answer, tries, exitCode) => {
    const bucket = await startBucket({ [FIRST]: Array(9).fill(answer) });
    const summary = await fetchFrom(bucket, { workers: 1 });
    expect(failureReport(summary)).toMatchObject({
      exitCode,
      message: expect.stringContaining(`${FIRST}: ${reason}`),
    });
    expect(bucket.offsetsOf(FIRST)).toHaveLength(tries);
    expect(bucket.requests.at(-1).headers["accept-encoding"]).toBe("identity");
    expectExactly(summary.dir, bucket, [SECOND]);
  });

  test("a server that has gone down is not tried for every file", async () => {
    const scripts = {};
    const bucket = await startBucket(scripts);
    for (const path of Object.keys(bucket.files)) if (path !== "SHA256SUM") scripts[path] = [hangUp];
    const summary = await fetchFrom(bucket, {
      tables: FETCH_DEFAULTS.tables,
      parts: undefined,
      workers: 1,
      retries: 0,
    });
    expect(failureReport(summary).message).toMatch(/10 files.*other 3 went untried/s);
  });

  test("files are requested side by side", async () => {
    const held = [];
    const together = (...request) => {
      if (held.push(request) === 2) for (const each of held) honest(...each);
    };
    const bucket = await startBucket({ [FIRST]: [together], [SECOND]: [together] });
    expect(await fetchFrom(bucket, { retries: 0 })).toMatchObject({ downloaded: 2 });
  });
});

describe("a folder with files in it", () => {
  test("a later run resumes from a partial file that ingestion does not see", async () => {
    const bucket = await startBucket({ [FIRST]: [dropAfter(10)] });
    const { dir } = await fetchFrom(bucket, { retries: 0 });
    expect(findGoogleTables(dir)[0].files.map((file) => file.part)).toEqual([1]);
    expect(await fetchFrom(bucket, { dir })).toMatchObject({
      downloaded: 1,
      kept: 1,
      receivedBytes: bucket.files[FIRST].length - 10,
    });
    expect(bucket.offsetsOf(SECOND)).toEqual([0]);
    expectExactly(dir, bucket, [FIRST, SECOND]);
  });

  test("on 416, a whole partial file is kept and an overlong one is fetched anew", async () => {
    const bucket = await startBucket();
    const dir = folderWith({
      [partialPath(FIRST)]: bucket.files[FIRST],
      [partialPath(SECOND)]: Buffer.alloc(999),
    });
    expect(await fetchFrom(bucket, { dir })).toMatchObject({ receivedBytes: bucket.files[SECOND].length });
    expectExactly(dir, bucket, [FIRST, SECOND]);
  });

  test("a wrong file stays until the good copy is whole", async () => {
    const bucket = await startBucket({ [FIRST]: [wrongBytes] });
    const dir = folderWith({ [FIRST]: "old" });
    await fetchFrom(bucket, { dir, retries: 0 });
    expect(readFileSync(join(dir, FIRST), "utf8")).toBe("old");
    await fetchFrom(bucket, { dir });
    expectExactly(dir, bucket, [FIRST, SECOND]);
  });

  test("a folder that cannot be made is one error", async () => {
    const dir = join(folderWith({ file: "" }), "file", "trace");
    await expect(fetchFrom(await startBucket(), { dir })).rejects.toMatchObject({
      exitCode: 1,
      message: expect.stringContaining(`Cannot store the trace in ${dir}`),
    });
  });

  test("a disk error stops the other downloads, and is not retried", async () => {
    const dir = tempFolder();
    const block = (...request) => {
      mkdirSync(join(dir, SECOND));
      honest(...request);
    };
    const bucket = await startBucket({ [FIRST]: [silence], [SECOND]: [block] });
    await expect(fetchFrom(bucket, { dir, parts: "0-3", workers: 2 })).rejects.toThrow(
      "Cannot store the trace",
    );
    expect(bucket.offsetsOf(SECOND)).toEqual([0]);
    expect(bucket.offsetsOf(part("task_events", 2))).toEqual([]);
  });
});

describe("the command", () => {
  test("fetches the four tables from TRACECAST_BASE_URL", async () => {
    const bucket = await startBucket();
    const dir = join(tempFolder(), "trace");
    const result = await tracecast(["fetch", "google-2011", dir, "--parts", "2"], {
      env: { TRACECAST_BASE_URL: bucket.url },
    });
    expect(result).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("4 downloaded, 0 already there"),
    });
    expectExactly(dir, bucket, [
      MACHINES,
      ...["job_events", "task_events", "task_usage"].map((table) => part(table, 2)),
    ]);
  });

  test("prefers --base-url, and names a missing file even when quiet", async () => {
    const bucket = await startBucket({ [FIRST]: [status(404)] });
    const dir = tempFolder();
    const options = `--tables task_events job_events --tables machine_events --parts 0 --parts 1 --quiet --base-url ${bucket.url}/`;
    const result = await tracecast(["fetch", "google-2011", dir, ...options.split(" ")], {
      env: { TRACECAST_BASE_URL: `${bucket.url}/elsewhere` },
    });
    expect(result).toEqual({ code: 3, stdout: "", stderr: expect.stringContaining(`${FIRST}: HTTP 404`) });
    expectExactly(dir, bucket, [MACHINES, SECOND, part("job_events", 0), part("job_events", 1)]);
  });
});
