import type { Recognised } from "../format.js";
import { localZone } from "../settings.js";

/** What XDMoD's helper asks of sacct, which it runs in UTC and without a header. */
export const XDMOD =
  "jobid,jobidraw,cluster,partition,qos,account,group,gid,user,uid,submit,eligible,start,end,elapsed,exitcode,state,nnodes,ncpus,reqcpus,reqmem,reqtres,alloctres,timelimit,nodelist,jobname".split(
    ",",
  );

const WHAT = "Slurm's accounting, from sacct";
const COUNTS = /^(n|req|alloc)(cpus|nodes)$|^(req|alloc)tres$/;

function isHeader(line: string): boolean {
  const names = line.toLowerCase().split(/["\s|,;]+/);
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  // A table of tasks may have the columns submit and ncpus too.
  const isOwn = line.includes("|") || /\b(JobID(Raw)?|ReqCPUS|AllocCPUS|NNodes|(Req|Alloc)TRES)\b/.test(line);
  return (
    isOwn && (has(COUNTS) || (line.includes("|") && has(/^jobid(raw)?$/))) && has(/^(submit|jobid|jobidraw)$/)
  );
}

export function byLines(lines: string[]): Recognised | undefined {
  const settings = { time_zone: localZone("sacct prints the cluster's local time.") };
  const isJson = /^\s*\{/.test(lines[0]!) && /"jobs"\s*:/.test(lines.slice(0, 200).join(""));
  if (isJson || lines.slice(0, 20).some(isHeader)) return { what: WHAT, settings };
  const fields = lines[0]!.split("|");
  const times = [...fields.keys()].filter((place) => /^\d{4}-\d\d-\d\dT[\d:]{8}$/.test(fields[place]!));
  if (fields.length < 3 || times.length === 0 || /^\s*[[{]/.test(lines[0]!)) return undefined;
  if (fields.length < XDMOD.length || times[0] !== XDMOD.indexOf("submit"))
    return { what: `${WHAT} --noheader`, isGuess: true, settings };
  return {
    what: `${WHAT} in XDMoD's layout`,
    settings: {
      "source.columns": ["xdmod", "The dumps have no header."],
      time_zone: ["UTC", "XDMoD's helper dumps in UTC."],
    },
  };
}
