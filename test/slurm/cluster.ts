// Drives the cluster of `with-cluster`. Its process namespace holds only what that script started.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { BIN, sets, tempFolder } from "../support/tracecast.js";

if (!process.env.TRACECAST_CLUSTER) throw new Error("Run these tests with npm run test:slurm.");

export const slurm = (command, ...args) => execFileSync(command, args, { encoding: "utf8" }).trim();
export const until = (holds) => vi.waitUntil(holds, { timeout: 120_000, interval: 50 });
export const liveJobs = () => slurm("squeue", "--noheader", "--states=PENDING,RUNNING", "--format=%i");

/** Starts a run through Slurm. `ended` gives its exit code or signal, its messages and its record. */
export function startRun(pipeline, source, { out = tempFolder(), set = {}, select } = {}) {
  const args = [
    "run",
    pipeline,
    "--source",
    source,
    "--out",
    out,
    "--executor",
    "slurm",
    ...sets(set),
    ...(select ? ["--select", select] : []),
  ];
  const driver = spawn(process.execPath, [BIN, ...args], { stdio: ["ignore", "ignore", "pipe"] });
  let stderr = "";
  driver.stderr.on("data", (text) => {
    stderr += text;
  });
  const ended = once(driver, "close").then(([code, signal]) => ({
    code,
    signal,
    stderr,
    record: JSON.parse(readFileSync(join(out, "runs", "latest.json"), "utf8")),
  }));
  return { out, driver, ended };
}

/** The lines of all of a folder's task logs. */
export function logLines(out) {
  const folder = join(out, "runs", "slurm");
  const names = existsSync(folder)
    ? readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".log"))
    : [];
  return names.flatMap((name) => readFileSync(join(folder, name), "utf8").trim().split("\n"));
}

function processes() {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const [command, environment, stat] = ["cmdline", "environ", "stat"].map((name) =>
          readFileSync(`/proc/${pid}/${name}`, "utf8"),
        );
        return { pid: Number(pid), command, environment, parent: Number(/\) \S (\d+)/.exec(stat)[1]) };
      } catch {
        return [];
      }
    });
}

/** The array task that is running on a node, if any. */
export const taskOn = (node) =>
  processes().find(
    ({ command, environment }) =>
      command.includes("start-task.cjs") &&
      command.startsWith(process.execPath) &&
      environment.includes(`SLURMD_NODENAME=${node}\0`),
  );

/** As a power cut would: its daemon, its task's shepherd and the task die, and tell nobody. */
export function killNode(node, task) {
  const daemon = Number(readFileSync(join(process.env.TRACECAST_CLUSTER, `${node}.pid`), "utf8"));
  const shepherd = processes().find(({ pid }) => pid === task.parent).parent;
  for (const pid of [daemon, shepherd, task.parent, task.pid]) process.kill(pid, "SIGKILL");
}

export async function reviveNode(node) {
  execFileSync("slurmd", ["-N", node], { stdio: "ignore" });
  await until(() => slurm("sinfo", "--noheader", "--states=idle", "--format=%D") === "2");
}
