// docs/pipeline.schema.json is made here, from the settings and their rows in the docs. `vitest -u` rewrites it.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { packagePath } from "../../src/package-root.js";
import { settingsSchema } from "../../src/pipeline/settings.js";

const textsIn = (folder, ending) =>
  readdirSync(packagePath(folder), { recursive: true })
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(packagePath(folder, name), "utf8"));

/** From the tables headed "Setting", where `a.b`, `.c` stands for a.b and a.c. */
function meanings() {
  const found = new Map();
  for (const [table] of textsIn("docs", ".md")
    .join("\n")
    .matchAll(/^\| Setting \|.*\n(\|.*\n)+/gm)) {
    for (const row of table.trim().split("\n").slice(2)) {
      const cells = row.split(/(?<!\\)\|/).slice(1, -1);
      const names = [...cells[0].matchAll(/`([\w.]+)`/g)].map((match) => match[1]);
      const meaning = cells
        .at(-1)
        .trim()
        .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1");
      for (const name of names)
        found.set(name.startsWith(".") ? names[0].split(".")[0] + name : name, meaning);
    }
  }
  return found;
}

const schema = z.toJSONSchema(settingsSchema, { io: "input", target: "draft-7" });
const settings = Object.entries(schema.properties).flatMap(([name, section]) =>
  section.properties
    ? Object.entries(section.properties).map(([key, setting]) => [`${name}.${key}`, setting])
    : [[name, section]],
);

test("the docs describe every setting and no other, and the published schema is current", async () => {
  const described = meanings();
  expect([...described.keys()].sort()).toEqual(settings.map(([name]) => name).sort());
  for (const [name, setting] of settings) setting.description = described.get(name);
  // It is the machine's number of cores.
  delete schema.properties.workers.default;
  const text = `${JSON.stringify({ title: "tracecast pipeline", ...schema }, null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(packagePath("docs", "pipeline.schema.json"));
});

test("the schema accepts the bundled pipelines, and no misspelt setting", () => {
  const published = z.fromJSONSchema(schema);
  for (const text of textsIn("pipelines", ".yaml"))
    expect(published.safeParse(parse(text)).error).toBeUndefined();
  expect(published.safeParse({ source: { format: "slurm" }, labels: { multiplyer: 2 } }).success).toBe(false);
});
