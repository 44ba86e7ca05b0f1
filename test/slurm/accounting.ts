// Has the cluster's accounting dumped as the docs say.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { packagePath } from "../../src/package-root.js";
import { tempFolder } from "../support/tracecast.js";
import { slurm } from "./cluster.js";

/** Runs the command of the documented crontab line as cron would, and returns the folder that it dumps to. */
export function dumpNightly() {
  const [, line] = /```crontab\n(?:\S+ ){5}(.*)\n/.exec(
    readFileSync(packagePath("docs", "formats", "slurm.md"), "utf8"),
  );
  if (/(?<!\\)%/.test(line) || line.length > 990) throw new Error("cron would cut the line short.");
  const folder = tempFolder();
  execFileSync("sh", ["-c", line.replaceAll("\\%", "%").replace("/srv/sacct", folder)]);
  return folder;
}

/** Slurm sums its reports by the hour, so the present one is summed ahead of its end. */
export function reportedCoreSeconds(account) {
  const [start, end] = [-2, 2].map(
    (hours) =>
      `${new Date(Date.now() + hours * 3.6e6).toLocaleString("sv").slice(0, 13).replace(" ", "T")}:00:00`,
  );
  slurm("sacctmgr", "--immediate", "rollup", start, end);
  const report = [
    "cluster",
    "AccountUtilizationByUser",
    `accounts=${account}`,
    `start=${start}`,
    `end=${end}`,
    "format=Used",
  ];
  return Number(slurm("sreport", "--noheader", "--parsable2", "-t", "seconds", ...report).split("\n")[0]);
}
