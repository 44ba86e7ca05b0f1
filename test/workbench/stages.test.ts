import { reportOf } from "../support/report.js";
// Looking into a finished run, and taking its results away.

import { cpSync, existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readTable } from "#dist/api.js";
import { loadTensorFlow } from "#dist/models/network/tensorflow.js";
import { requestFor } from "#dist/pipeline/run-pipeline.js";
import { showStage } from "#dist/pipeline/show.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";
import { packagePath } from "../../src/package-root.js";
import { copyOf, rows, tempFolder, tracecast, values } from "../support/tracecast.js";
import { HOURS, newSite, performed, put, run, succeeds } from "./site.js";

const site = newSite({ limits: { batch_rows: 400 } });
const out = join(site, "out");
beforeAll(() => run(site));

const inDuckDb = (script, query) =>
  withDatabase({ runsUsersSql: true }, async (db) => {
    if (query) await db.run(script);
    return readRows(db, query ?? script);
  });
const sorted = (found) =>
  found.map((row) => JSON.stringify(row, (_, v) => (typeof v === "bigint" ? String(v) : v))).sort();
const viewsOf = (folder) => readFileSync(join(folder, "views.sql"), "utf8");
const LONG_TAILS = "SELECT count(*)::INTEGER AS n FROM task_labels WHERE is_long_tail";

describe("intermediate tables", () => {
  test("are all that the stages write, and stay out of the plain listing", async () => {
    const stages = JSON.parse(await succeeds(site, "status", "pipeline.yaml", "--format", "json"));
    const written = [...new Set(stages.flatMap(({ tables }) => tables))].sort();
    expect(readdirSync(join(out, "tables")).sort()).toEqual(written);
    const [plain, all] = await Promise.all([succeeds(site, "tables"), succeeds(site, "tables", "--all")]);
    for (const table of ["tasks", "request_ledger", "folds", "usage_parts"]) {
      expect(plain).not.toMatch(new RegExp(`^${table} `, "m"));
      expect(all).toMatch(new RegExp(`^${table} +[\\d,]+ +intermediate +\\w`, "m"));
    }
    expect(plain).toMatch(/^usage_by_task +120 /m);
  });

  test("are described, and read by name", async () => {
    const described = await succeeds(site, "tables", "folds");
    expect(described).toContain("folds: one row per series that is long enough, and fold.");
    expect(described).toContain("may change between releases");
    expect(described).toMatch(/^known_until +TIMESTAMPTZ +UTC +Training sees/m);
    const count = "SELECT count(*)::INTEGER AS n FROM tasks";
    const n = 4 * HOURS + 1;
    expect(await succeeds(site, "query", count, "--format", "csv")).toBe(`n\n${n}\n`);
    expect(await inDuckDb(viewsOf(out), count)).toEqual([{ n }]);
    expect((await readTable(out, "tasks")).numRows).toBe(n);
  });
});

describe("the two networks", () => {
  test("are fed training_windows: plain TensorFlow.js gives the losses in training_epochs", async () => {
    const { tf } = await loadTensorFlow();
    const starts = await rows(out, "FROM training_starts WHERE fold = 'final' ORDER BY ALL");
    expect(starts.map(({ unique_id, model }) => `${unique_id} ${model}`)).toEqual(
      ["non_straggler", "straggler"].flatMap((part) =>
        ["igru_sd", "igru_sd/network-1"].map((model) => `cpu_hourly/${part} ${model}`),
      ),
    );
    for (const start of starts) {
      const { steps, features, units, outputs, batch_size } = start;
      const network = `unique_id = '${start.unique_id}' AND model = '${start.model}' AND fold = 'final'`;
      const examples = await inDuckDb(viewsOf(out), `FROM training_windows WHERE ${network} ORDER BY cutoff`);
      const model = tf.sequential({
        layers: [
          tf.layers.gru({ units, inputShape: [steps, features], recurrentActivation: "sigmoid" }),
          tf.layers.dense({ units: outputs }),
        ],
      });
      model.setWeights(
        model.getWeights().map(({ shape }, index) => tf.tensor(start.first_weights[index], shape)),
      );
      const optimizer = tf.train.adam(start.learning_rate);
      const losses = start.first_orders.map((order) => {
        let [sum, known] = [0, 0];
        for (let first = 0; first < order.length; first += batch_size) {
          const batch = order.slice(first, first + batch_size).map((number) => examples[number]);
          const targets = batch.flatMap((example) => example.targets);
          const count = targets.filter(Number.isFinite).length;
          const like = (list) => tf.tensor(list, [batch.length, outputs]);
          const loss = () =>
            model
              .apply(
                tf.tensor(
                  batch.flatMap(({ inputs }) => inputs),
                  [batch.length, steps, features],
                ),
                { training: true },
              )
              .sub(like(targets.map((target) => target || 0)))
              .mul(like(targets.map((target) => Number(Number.isFinite(target)))))
              .square()
              .sum()
              .div(count);
          sum += count * tf.tidy(() => optimizer.minimize(loss, true, model.getWeights()).dataSync()[0]);
          known += count;
        }
        return sum / known;
      });
      const published = await values(
        out,
        `SELECT loss FROM training_epochs WHERE ${network} AND epoch <= 3 ORDER BY epoch`,
      );
      expect(losses).toHaveLength(3);
      expect(losses).toEqual(published.map(([loss]) => expect.closeTo(loss, 5)));
    }
  });

  test("have their curves in the report", async () => {
    const { page, datasets } = reportOf(out);
    expect(page).toContain("two networks trained");
    const [, columns] = datasets.find(({ names }) => names.includes("loss")).runs[0];
    const drawn = columns[0].map((_, row) => columns.map((column) => column[row]));
    const sql = `SELECT class, epoch, loss FROM training_epochs JOIN series_index USING (unique_id)
      WHERE model = 'igru_sd' AND fold = 'final' ORDER BY class DESC, epoch`;
    expect(drawn).toEqual(
      (await values(out, sql)).map(([part, epoch, loss]) => [part, epoch, expect.closeTo(loss, 4)]),
    );
  });

  test("train apart, each with its own settings, and both as part of models", async () => {
    const copy = copyOf(out);
    const epochs =
      "SELECT unique_id, max(epoch) FROM training_epochs WHERE model = 'igru_sd' GROUP BY 1 ORDER BY 1";
    await run(site, "--out", copy, "--set", "network.straggler.epochs=7", "--select", "+training_epochs");
    expect(performed(copy)).toEqual(["train_straggler", "training_epochs"]);
    expect(await values(copy, epochs)).toEqual([
      ["cpu_hourly/non_straggler", 4],
      ["cpu_hourly/straggler", 7],
    ]);
    await run(site, "--out", copy, "--set", "network.units=3", "--select", "models");
    expect(performed(copy)).toEqual(["train_straggler", "train_non_straggler", "models"]);
  });
});

describe("show", () => {
  test("prints a stage's inputs, outputs and settings, and SQL that follows a change to those", async () => {
    const script = await succeeds(site, "show", "task_labels", "--set", "labels.multiplier=4");
    expect(script).toMatch(/^-- Stage task_labels: stale: setting changed/);
    expect(script).toMatch(/-- Inputs:\n(-- {3}.*\n)*-- {3}tasks\n/);
    expect(script).toMatch(/-- Outputs:\n(-- {3}.*\n)*-- {3}task_labels\n/);
    expect(script).toContain("--   labels.multiplier = 4\n");
    expect(script).toContain("-- Unit 2 of ");
    const found = await inDuckDb(script);
    expect([found.length, found.filter(({ is_long_tail }) => is_long_tail).length]).toEqual([
      4 * HOURS + 1,
      0,
    ]);
  });

  test("gives every stage's rows", async () => {
    const request = await requestFor(undefined, { out });
    const tables = publishedTables(out);
    const names = [
      ...request.stages.map(({ name }) => name).filter((name) => name in tables),
      "transitions",
      "usage_parts",
    ];
    expect(names.length).toBeGreaterThan(45);
    for (const name of names) {
      const expected = await withDatabase({ views: { wanted: tables[name] } }, (db) =>
        readRows(db, "FROM wanted"),
      );
      expect(sorted(await inDuckDb((await showStage(request, name)).join("\n"))), name).toEqual(
        sorted(expected),
      );
    }
  });

  test("names what it lacks", async () => {
    const fails = (...args) => tracecast(["show", ...args], { cwd: site });
    expect((await fails("task_lables")).stderr).toContain('Did you mean "task_labels"?');
    expect(await fails("jobs", "--out", "nowhere")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Name a pipeline"),
    });
    expect((await fails("jobs", "pipeline.yaml", "--out", "nowhere")).stdout).toContain(
      "cannot run until job_batches is built",
    );
    expect(existsSync(join(site, "nowhere"))).toBe(false);
  });
});

test("graph and status say what is stale", async () => {
  const change = ["--set", "network.non_straggler.units=5"];
  const graph = await succeeds(site, "graph", ...change);
  const stages = JSON.parse(await succeeds(site, "status", "pipeline.yaml", "--format", "json", ...change));
  const stale = stages.filter((stage) => stage.stale).map(({ name }) => name);
  expect(graph).toMatch(/^flowchart TD\n/);
  expect(graph).toContain("\n  tasks --> task_labels\n");
  expect([...graph.matchAll(/^ +(\w+).*:::stale$/gm)].map(([, name]) => name)).toEqual(stale);
  expect(stale.filter((name) => name.startsWith("train_"))).toEqual(["train_non_straggler"]);
  expect(stages.find(({ name }) => name === "train_non_straggler").reasons).toEqual([
    "setting changed (network.units: 4 to 5)",
  ]);
});

describe("taking results away", () => {
  test("export writes plain files, and replaces nothing", async () => {
    const folder = join(tempFolder(), "it's [new]");
    await succeeds(site, "export", folder);
    expect(readdirSync(folder)).toEqual(expect.arrayContaining(["manifest.json", "forecasts.parquet"]));
    expect(readdirSync(folder)).not.toContain("tasks.parquet");
    expect(publishedTables(out).jobs.length).toBeGreaterThan(1);
    for (const table of ["jobs", "forecasts"]) {
      const file = join(folder, `${table}.parquet`);
      expect([lstatSync(file).isFile(), lstatSync(file).nlink]).toEqual([true, 1]);
      const [exported, published] = [[file], publishedTables(out)[table]].map((files) =>
        withDatabase({ views: { files } }, (db) => readRows(db, "FROM files")),
      );
      expect(await exported).toEqual(await published);
    }
    expect(await tracecast(["export", folder], { cwd: site })).toMatchObject({ code: 2 });
    expect((await tracecast(["export", "x", "job"], { cwd: site })).stderr).toContain('Did you mean "jobs"?');
  });

  test("CSV keeps a formula as text, and changes no other cell", async () => {
    const source = tempFolder();
    const owners = ["=cmd(1)", "@x", "+1+1", "-5", "a=b"];
    put(
      source,
      "t.csv",
      `job,submit,cpu,owner\n${owners.map((owner, job) => `${job},2024-01-01 0${job}:00,1,${owner}\n`).join("")}`,
    );
    await succeeds(source, "run", "tasks", "--source", "t.csv", "--select", "+attempts");
    await succeeds(source, "export", "sheets", "attempts", "--format", "csv");
    const escaped = ["'=cmd(1)", "'@x", "'+1+1", "-5", "a=b"];
    const exported = await inDuckDb(
      `SELECT owner FROM read_csv('${source}/sheets/attempts.csv') ORDER BY job_id`,
    );
    expect(exported.map(({ owner }) => owner)).toEqual(escaped);
    expect(
      await succeeds(source, "query", "SELECT owner FROM attempts ORDER BY job_id", "--format", "csv"),
    ).toBe(`owner\n${escaped.join("\n")}\n`);
  });

  test("a copy's views.sql gives the copy's rows or fails, and no name gets other content", async () => {
    const original = join(tempFolder(), "original");
    cpSync(out, original, { recursive: true, verbatimSymlinks: true });
    await run(site, "--out", original, "--select", "task_labels");
    const copy = copyOf(original);
    const held = readdirSync(join(original, "tables/task_labels")).map((name) =>
      join(original, "tables/task_labels", name),
    );
    const before = held.map((file) => readFileSync(file));

    await run(site, "--out", original, "--select", "task_labels", "--set", "labels.multiplier=4");
    expect(await inDuckDb(viewsOf(original), LONG_TAILS)).toEqual([{ n: 0 }]);
    expect(await inDuckDb(viewsOf(copy), LONG_TAILS)).toEqual([{ n: HOURS }]);
    expect(held.some((file) => !existsSync(file))).toBe(true);
    for (const [index, file] of held.entries())
      if (existsSync(file)) expect(readFileSync(file)).toEqual(before[index]);

    await run(site, "--out", original, "--select", "task_labels", "--set", "labels.multiplier=5");
    await expect(inDuckDb(viewsOf(copy), LONG_TAILS)).rejects.toThrow("No files found");
    const program = `import { readFileSync } from "node:fs";
      import { readRows, withDatabase } from "${packagePath("dist/tables/database.js")}";
      await withDatabase({}, async (db) => {
        await db.run(readFileSync("a [copy]/views.sql", "utf8"));
        console.log((await readRows(db, "${LONG_TAILS}"))[0].n);
      });`;
    const parent = tempFolder();
    put(parent, "read.mjs", program);
    renameSync(copy, join(parent, "a [copy]"));
    rmSync(original, { recursive: true });
    expect((await tracecast([], { bin: "read.mjs", cwd: parent })).stdout).toBe(`${HOURS}\n`);
  });
});
