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

/** sreport knows only hours that are over, so the records are first moved three hours back. */
export function reportedCoreSeconds() {
  const earlier = (...columns) =>
    columns.map((name) => `${name} = if(${name} > 0, ${name} - 10800, 0)`).join(", ");
  const moves = `UPDATE test_job_table SET ${earlier("time_submit", "time_eligible", "time_start", "time_end")};
    UPDATE test_event_table SET ${earlier("time_start", "time_end")}`;
  slurm(
    "mariadb",
    "--no-defaults",
    `--socket=${process.env.TRACECAST_CLUSTER}/database.sock`,
    "--execute",
    moves,
    "slurm_acct_db",
  );
  const [start, end] = [5, 1].map((hours) => slurm("date", `--date=-${hours} hours`, "+%FT%H:00:00"));
  slurm("sacctmgr", "--immediate", "rollup", start, end);
  const report = ["cluster", "utilization", `start=${start}`, `end=${end}`, "format=Allocated"];
  return Number(slurm("sreport", "--noheader", "--parsable2", "-t", "seconds", ...report));
}
