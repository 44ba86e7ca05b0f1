import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/package-root.js";
import { tempFolder } from "../support/tracecast.js";

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });

const PROGRAM = `import { readTable, type RunRecord } from "tracecast";
const status: RunRecord["status"] = "succeeded";
const rows: number = (await readTable("demo", "capacity")).numRows;
console.log(status, rows > 0);
`;

test("installed from its tarball into an empty folder, the demo ends in a report, a user's SQL runs, and the API has types", () => {
  const folder = tempFolder();
  const [{ filename }] = JSON.parse(
    run(packagePath(), "npm", "pack", "--json", "--ignore-scripts", "--pack-destination", folder),
  );
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  // tfjs-node's script would download from outside the registry, and the product runs without it.
  run(folder, "npm", "install", "--ignore-scripts", "--no-audit", "--prefer-offline", `./${filename}`);

  const stdout = run(folder, join(folder, "node_modules", ".bin", "tracecast"), "demo", "--out", "demo");
  expect(stdout).toContain("in the busiest hour of");
  expect(stdout.trimEnd()).toMatch(/Report: .*demo\/report\.html$/);
  expect(readFileSync(join(folder, "demo", "report.html"), "utf8")).toContain("Is there enough?");
  expect(existsSync(join(folder, "node_modules", "tracecast", "docs", "pipeline.schema.json"))).toBe(true);

  const pipeline = readFileSync(packagePath("pipelines", "sample.yaml"), "utf8").replace(
    "../data-samples",
    "node_modules/tracecast/data-samples",
  );
  writeFileSync(
    join(folder, "mine.yaml"),
    `${pipeline}tables: {big_jobs: {sql: big_jobs.sql}}\naudits: [no_giant_jobs.sql]\n`,
  );
  writeFileSync(join(folder, "big_jobs.sql"), "FROM jobs WHERE tasks > 20");
  const tracecast = (...args) => run(folder, join(folder, "node_modules", ".bin", "tracecast"), ...args);
  const runWithAudit = (limit) => {
    writeFileSync(join(folder, "no_giant_jobs.sql"), `FROM big_jobs WHERE tasks > ${limit}`);
    return tracecast("run", "mine.yaml", "--out", "demo", "--select", "big_jobs");
  };
  runWithAudit(40);
  expect(tracecast("query", "SELECT count(*) AS n FROM big_jobs", "--out", "demo", "--format", "csv")).toBe(
    "n\n14\n",
  );
  expect(() => runWithAudit(20)).toThrow("no_giant_jobs.sql and was not published. Offending rows: 14");

  writeFileSync(join(folder, "program.ts"), PROGRAM);
  run(
    folder,
    packagePath("node_modules", ".bin", "tsc"),
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2023",
    "--skipLibCheck",
    "program.ts",
  );
  expect(run(folder, process.execPath, "program.js")).toBe("succeeded true\n");
});
