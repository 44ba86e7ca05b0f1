// A program that follows a release's docs keeps working.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import * as api from "#dist/api.js";
import { describeTable } from "#dist/pipeline/catalogue.js";
import { loadPipeline } from "#dist/pipeline/load-pipeline.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { packagePath } from "../../src/package-root.js";
import { latestRecord, tempFolder, tracecast, values } from "../support/tracecast.js";
import { RELEASES, unpack } from "./fixture.js";

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
/** The names in the first cells of a Markdown table's rows. */
const keysIn = (text) => matches(text, /^\| (`.*?) \|/gm).flatMap((cell) => matches(cell, /`(\w+)/g));

/** A JSON Schema's settings by dotted name. */
const settingsIn = ({ properties }, prefix = "") =>
  Object.entries(properties).flatMap(([key, { description, ...setting }]) =>
    setting.properties ? settingsIn(setting, `${prefix}${key}.`) : [[prefix + key, setting]],
  );

describe.each(RELEASES)("the docs of release %s", (release) => {
  let root;
  let site;
  let out;
  const page = (name) => readFileSync(join(root, "docs", name), "utf8");
  const succeeds = async (...args) => {
    const result = await tracecast(args, { cwd: site });
    expect(result.code, `${args.join(" ")}: ${result.stderr}`).toBe(0);
    return result.stdout;
  };
  beforeAll(async () => {
    root = unpack(release, tempFolder());
    site = join(root, "sites/google");
    out = join(site, "out");
    await succeeds("run", "pipeline.yaml", "--quiet");
  });

  test("every command has its flags", async () => {
    const [synopsis] = matches(page("settings.md"), /```\n(.*?)```/gs);
    const usages = synopsis.split(/^tracecast /m).slice(1);
    expect(usages).toHaveLength(10);
    for (const usage of usages) {
      const [command] = usage.split(" ");
      const own = existsSync(join(root, "docs", `${command}.md`))
        ? matches(page(`${command}.md`), /^\| `(--[\w-]+)/gm)
        : [];
      const help = await succeeds(command, "--help");
      for (const flag of [...matches(usage, /(--[\w-]+)/g), ...own])
        expect(help, command).toContain(`${flag} `);
    }
  });

  test("the commands run as they are shown", async () => {
    const [[job]] = await values(out, "SELECT min(job_id)::VARCHAR FROM jobs WHERE stragglers > 0");
    expect(await succeeds("explain", job)).toContain("A long tail runs over");
    expect(await succeeds("status", "pipeline.yaml")).not.toContain("stale");
    expect(await succeeds("run", "pipeline.yaml", "--dry-run", "--set", "labels.multiplier=2")).toMatch(
      /^task_labels +stale/m,
    );
    expect(await succeeds("tables", "task_labels")).toContain("is_straggler");
    expect(await succeeds("query", "FROM capacity LIMIT 5", "--format", "csv")).toMatch(/^unique_id,/);
    expect(JSON.parse(await succeeds("query", "FROM capacity LIMIT 5", "--format", "json"))).toHaveLength(5);
    const [history] = matches(page("nightly.md"), /^tracecast query "(.*)"$/gm);
    expect(await succeeds("query", history)).toContain("cpu_hourly");
    await succeeds("init", "../slurm/source", "--file", "slurm.yaml");
    await succeeds("run", "slurm.yaml", "--out", "slurm", "--select", "+users");
    expect(await values(join(site, "slurm"), "SELECT sum(stragglers) FROM users")).toEqual([[24]]);
  });

  test("every setting has its default and takes its values, and every pipeline loads", () => {
    const today = new Map(
      settingsIn(JSON.parse(readFileSync(packagePath("docs/pipeline.schema.json"), "utf8"))),
    );
    // A setting may take more values than it did.
    const orMore = (key, value) => (key === "enum" ? expect.arrayContaining(value) : value);
    for (const [name, setting] of settingsIn(JSON.parse(page("pipeline.schema.json"), orMore)))
      expect((!setting.anyOf && today.get(name)?.anyOf?.[0]) || today.get(name), name).toMatchObject(setting);
    writeFileSync(
      join(root, "pipelines/nightly.yaml"),
      matches(page("nightly.md"), /```yaml\n(.*?)```/gs)[0],
    );
    for (const name of readdirSync(join(root, "pipelines"))) {
      const { settings } = loadPipeline(join(root, "pipelines", name), { source: site });
      if (name !== "nightly.yaml")
        expect(loadPipeline(name, { source: site }).settings.source.format).toBe(settings.source.format);
    }
  });

  test("every table has its columns, its files and its view, and the queries give rows", async () => {
    const sections = page("tables.md").split(/^### /m).slice(1);
    expect(sections.length).toBeGreaterThan(30);
    for (const section of sections) {
      const [table] = section.split("\n");
      expect(Object.keys(describeTable(table).columns), table).toEqual(
        expect.arrayContaining(keysIn(section)),
      );
    }
    await withDatabase({}, async (db) => {
      await db.run(readFileSync(join(out, "views.sql"), "utf8"));
      for (const query of matches(page("queries.md"), /```sql\n(.*?)```/gs))
        expect((await readRows(db, query)).length, query).toBeGreaterThan(0);
      expect(await readRows(db, `FROM '${out}/tables/jobs/*.parquet'`)).toEqual(
        await readRows(db, "FROM jobs"),
      );
    });
  });

  test("a run's record has its keys, and the manifest those that it had", () => {
    const [ofRun, ofStage] = matches(page("nightly.md"), /^(\| Key .*\n(?:\|.*\n)+)/gm).map(keysIn);
    const record = latestRecord(out);
    expect(record.record_version).toBe(1);
    expect(Object.keys(record)).toEqual(expect.arrayContaining(ofRun));
    expect(Object.keys(record.stages[0])).toEqual(expect.arrayContaining(ofStage));
    const keysOf = (folder) => Object.keys(JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")));
    expect(keysOf(out)).toEqual(expect.arrayContaining(keysOf(join(root, "sites/series/out"))));
  });

  test("the API has its exports, and its example runs", async () => {
    expect(Object.keys(api)).toEqual(expect.arrayContaining(keysIn(page("api.md"))));
    const [example] = matches(page("api.md"), /```js\n(.*?)```/gs);
    const folder = tempFolder();
    const script = example
      .replace('"tracecast"', JSON.stringify(packagePath("dist/api.js")))
      .replace('"demand.csv"', JSON.stringify(join(root, "sites/series/source/series.csv")));
    writeFileSync(
      join(folder, "example.mjs"),
      `${script}console.log(record.status, capacity.numRows, worst.numRows, next.length);`,
    );
    const { stdout, stderr } = await tracecast([], { bin: "example.mjs", cwd: folder });
    expect(stdout, stderr).toBe("succeeded 48 1 48\n");
  });
});
