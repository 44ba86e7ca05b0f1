import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { BIN } from "../support/tracecast.js";

const STAGE_LINE = /^\w+ +(ran in|up to date)/;

/**
 * Starts the command line and sends it SIGKILL `delayMs` after it has reported `stages` stages. Counting stages
 * spreads the kills over a run on a machine of any speed. `meanwhile` is called at every stage's end.
 */
export async function killedRun(args, { stages, delayMs }, meanwhile) {
  const child = spawn(process.execPath, [BIN, ...args, "--verbose"], { stdio: ["ignore", "ignore", "pipe"] });
  const lines = [];
  let seen = 0;
  let timer;
  const arm = () => {
    if (seen === stages) timer = setTimeout(() => child.kill("SIGKILL"), delayMs);
  };
  arm();
  createInterface({ input: child.stderr }).on("line", (line) => {
    lines.push(line);
    if (!STAGE_LINE.test(line)) return;
    meanwhile(++seen);
    arm();
  });
  const [code, signal] = await once(child, "close");
  clearTimeout(timer);
  return { code, wasHit: signal === "SIGKILL", stagesDone: seen, stderr: lines.join("\n") };
}
