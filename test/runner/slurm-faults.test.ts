// Answers that a real cluster cannot be made to give on cue, from stand-ins for Slurm's commands.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { latestRecord, sets, tempFolder, tracecast } from "../support/tracecast.js";
import { writeFiles } from "../support/workload.js";

/** `squeue` is a script, in which `task` runs the submitted array's first task. */
async function runWith(squeue, set = {}) {
  const [bin, out] = [tempFolder(), tempFolder()];
  const scripts = {
    scontrol: "echo 'MaxArraySize = 1001'",
    scancel: "",
    sbatch: `case "$*" in *--clusters=*) echo '7;far';; *) echo 7;; esac
      while [ "\${1#--}" != "$1" ]; do shift; done; echo "$@" > submitted`,
    squeue: `echo 'CLUSTER: far'; [ -f submitted ] || exit 0
      task() { SLURM_ARRAY_JOB_ID=7 SLURM_ARRAY_TASK_ID=0 sh $(cat submitted) >/dev/null 2>&1; }
      ${squeue}`,
  };
  for (const [name, script] of Object.entries(scripts))
    writeFileSync(join(bin, name), `#!/bin/sh\ncd ${bin}\necho "${name} $*" >> calls\n${script}\n`, {
      mode: 0o755,
    });
  const source = writeFiles({ dump: "JobID|Submit|ReqCPUS\n1|2026-03-04T00:00:00|2\n" });
  const settings = sets({ executor: "slurm", "slurm.in_place_s": 0, ...set });
  const result = await tracecast(
    ["run", "slurm", "--source", source, "--out", out, "--select", "ingest_sacct", ...settings],
    {
      env: { PATH: `${bin}:${process.env.PATH}` },
    },
  );
  return {
    ...result,
    record: latestRecord(out),
    calls: readFileSync(join(bin, "calls"), "utf8").trim().split("\n"),
  };
}

describe.concurrent("the Slurm executor", () => {
  test("waits for InvalidAccount to clear, and says so", async () => {
    const run = await runWith(
      "if mkdir asked; then echo '7|0|PENDING|InvalidAccount'; else task; echo '7|0|COMPLETED|None'; fi",
    );
    expect(run).toMatchObject({
      code: 0,
      stderr: expect.stringContaining("Job 7 waits in Slurm: InvalidAccount."),
    });
  });

  test("gives up on an ordinary wait at slurm.wait_s, and cancels the job", async () => {
    const run = await runWith("echo '7|0|PENDING|Priority'", { "slurm.wait_s": 1, "slurm.blocked_s": 0.1 });
    expect(run).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/Job 7 has waited .* Priority.*slurm.wait_s/),
    });
    expect(run.calls.at(-1)).toMatch(/^scancel /);
  });

  test.each([
    ["REQUEUE_HOLD", "7|0|REQUEUE_HOLD|None"],
    ["PartitionDown", "7|1|COMPLETING|None\n7|0|PENDING|PartitionDown"],
  ])("gives up on %s at slurm.blocked_s", async (reason, lines) => {
    const run = await runWith(`echo '${lines}'`, { "slurm.blocked_s": 1 });
    expect(run).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(`has waited .* ${reason}.*slurm.blocked_s`),
    });
  });

  test("gives the result of a purged task time to show", async () => {
    const run = await runWith("mkdir asked && (sleep 1; task) >/dev/null 2>&1 &", { "slurm.retries": 0 });
    expect(run.record.stages, run.stderr).toMatchObject([{ units_run: 1, retries: 0 }]);
  });

  test("asks the cluster that slurm.options names", async () => {
    const run = await runWith("task; echo '7|0|COMPLETED|None'", { "slurm.options": "[--clusters=far]" });
    expect(run.code, run.stderr).toBe(0);
    expect(new Set(run.calls.map((call) => call.split(" ")[0]))).toEqual(
      new Set(["scontrol", "squeue", "sbatch", "scancel"]),
    );
    for (const call of run.calls) expect(call).toContain("--clusters=far");
  });
});
