import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

export interface Measured {
  seconds: number;
  /** The most that the process and its children held at once, sampled ten times a second. Null without Linux's /proc. */
  peakMb: number | null;
}

/** Runs a command to its end. `input` goes to its stdin. */
export async function measure(command: string, args: string[], input = ""): Promise<Measured> {
  const start = performance.now();
  const child = spawn(command, args, { stdio: ["pipe", process.stderr, process.stderr] });
  child.stdin.end(input);
  let peakMb = 0;
  const timer = setInterval(() => {
    peakMb = Math.max(peakMb, heldMb(child.pid!));
  }, 100);
  const [code] = await once(child, "exit").finally(() => clearInterval(timer));
  if (code !== 0) throw new Error(`${command} ${args.join(" ")} failed.`);
  return { seconds: (performance.now() - start) / 1000, peakMb: Math.round(peakMb) || null };
}

function heldMb(pid: number): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1000;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + heldMb(Number(child)), own);
  } catch {
    // It has just ended.
    return 0;
  }
}
