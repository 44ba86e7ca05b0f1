import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { QUICK_SERIES, range } from "../support/nights.js";
import { sets, tempFolder, tracecast, values } from "../support/tracecast.js";
import { linesOf, writeFiles } from "../support/workload.js";

test("a format that is one folder and one entry in the list goes through init to the report", async () => {
  const lines = range(0, 30).flatMap((hour) =>
    [60, 60, 600].map((seconds, task) => ["TOY", hour, task, "ana", 1_772_582_400 + 3600 * hour, seconds, 2]),
  );
  const source = writeFiles({ "jobs.toy": linesOf(lines, " "), "notes.txt": "" });
  const options = {
    cwd: tempFolder(),
    env: { NODE_OPTIONS: `--import=${new URL("toy/format.js", import.meta.url)}` },
  };
  expect((await tracecast(["init", source], options)).stdout).toContain("Recognised a toy log");
  const run = await tracecast(
    ["run", "pipeline.yaml", ...sets({ ...QUICK_SERIES, "source.threads": 2, workers: 1 })],
    options,
  );
  expect(run.code, run.stderr).toBe(0);

  const out = join(options.cwd, "out");
  expect(await values(out, "SELECT owner, stragglers, cpu_requested FROM users")).toEqual([["ana", 30, 360]]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("toy cores");
});
