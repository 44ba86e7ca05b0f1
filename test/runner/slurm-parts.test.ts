// What can be tested of the Slurm executor without a cluster.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { donePath, openMailbox, readReply } from "#dist/runner/slurm/mailbox.js";
import { pack } from "#dist/runner/slurm/packing.js";
import { packagePath } from "../../src/package-root.js";
import { tempFolder, tracecast } from "../support/tracecast.js";

test("packs keep the order, and only a lone unit is longer than a pack should be", () => {
  fc.assert(
    fc.property(fc.array(fc.double({ min: 0.1, max: 100, noNaN: true }), { minLength: 1 }), (times) => {
      const packs = pack(
        times.map((seconds) => ({ seconds })),
        30,
      ).map((items) => items.map(({ seconds }) => seconds));
      expect(packs.flat()).toEqual(times);
      for (const each of packs)
        expect(each.length === 1 || each.reduce((sum, seconds) => sum + seconds) <= 30).toBe(true);
    }),
    { seed: 8 },
  );
  expect(pack(Array(40).fill({ seconds: 1 }), 30).map(({ length }) => length)).toEqual([20, 20]);
});

test("a task that runs twice delivers once, and one that outlives its run delivers nothing", () => {
  const out = tempFolder();
  const mailbox = openMailbox(out);
  const unit = {
    key: "k",
    task: "stages/transform.js",
    queries: [{ kind: "table", name: "corrections", file: "formats/google-2011/corrections.sql" }],
    settings: {},
  };
  function runTask(cacheKey) {
    const orders = join(out, "orders.json");
    writeFileSync(
      orders,
      JSON.stringify({ mailbox, cpus: 1, memoryMb: 500, units: [{ cacheKey, unit, inputs: {} }] }),
    );
    return execFileSync(
      process.execPath,
      [packagePath("dist", "runner", "slurm", "task.js"), orders, tempFolder()],
      {
        encoding: "utf8",
        stdio: "pipe",
      },
    );
  }
  expect(runTask("a")).toContain("k: finished");
  expect(runTask("a")).toBe("");
  mkdirSync(donePath(mailbox, "failed"));
  writeFileSync(join(donePath(mailbox, "failed"), "reply.json"), '{"message": "no"}');

  const next = openMailbox(out);
  expect(() => runTask("b")).toThrow("ENOENT");
  expect(readdirSync(donePath(next))).toEqual(["a"]);
  expect(readReply(next, "a")).toMatchObject({ outcome: { rows: { corrections: 1 } } });
  expect(existsSync(mailbox)).toBe(false);
});

test("without Slurm on the PATH, the run says so", async () => {
  const result = await tracecast(["run", "sample", "--executor", "slurm", "--out", tempFolder()], {
    env: { PATH: tempFolder() },
  });
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("needs scontrol on the PATH") });
});
