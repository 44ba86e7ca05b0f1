// Synthetic daily dumps of sacct, with the columns that docs/formats/slurm.md asks for.

import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { normal, type Random, seededRandom } from "#dist/random.js";
import { publishFolder } from "#dist/sample/publish-folder.js";
import { cachePath } from "./cache.js";

const DAY_S = 86_400;
const FIRST_S = Date.UTC(2025, 0, 1) / 1000;
/** An array's tasks count as jobs, as they do in sacct. */
const JOBS_A_DAY = 5e6 / 365;
const OWNERS = 600;
const HEADER =
  "JobID|Cluster|User|Account|Partition|QOS|State|Submit|Eligible|Start|End|Elapsed|Timelimit|ReqCPUS|ReqTRES|AllocTRES|TotalCPU|NTasks|MaxRSS|TRESUsageInTot|NodeList|JobName";
const PARTITIONS = [
  { name: "short", share: 0.5, limitS: 4 * 3600, medianS: 400, cpus: [1, 1, 2, 4], gpus: 0 },
  { name: "batch", share: 0.85, limitS: 2 * DAY_S, medianS: 2400, cpus: [1, 4, 16, 64], gpus: 0 },
  { name: "gpu", share: 0.95, limitS: DAY_S, medianS: 3600, cpus: [4, 8], gpus: 1 },
  { name: "long", share: 1, limitS: 7 * DAY_S, medianS: 14_400, cpus: [8, 32, 128], gpus: 0 },
];

interface Job {
  id: string;
  owner: number;
  partition: (typeof PARTITIONS)[number];
  cpus: number;
  submitS: number;
  startS: number;
  endS: number;
  state: string;
  efficiency: number;
  node: number;
  steps: string[];
}

/** Returns a folder with a dump for each day, of the jobs that were alive on it. It is written once, and takes 9 MB a day. */
export async function siteDumps(days: number): Promise<string> {
  const folder = cachePath(`site-${days}`);
  if (existsSync(folder)) return folder;
  console.error(`Writing ${days} synthetic dumps to ${folder}`);
  await publishFolder(folder, async (draft) => {
    const random = seededRandom("site");
    let [alive, nextId]: [Job[], number] = [[], 1_000_000];
    // A task of an array takes an id when it starts.
    let arrayStarts: number[] = [];
    for (let day = 0; day < days; day++) {
      const [fromS, untilS] = [FIRST_S + day * DAY_S, FIRST_S + (day + 1) * DAY_S];
      const isWeekend = new Date(fromS * 1000).getUTCDay() % 6 === 0;
      const submitted: Job[][] = [];
      for (let left = JOBS_A_DAY * (isWeekend ? 0.6 : 1.16); left > 0; left -= submitted.at(-1)!.length)
        submitted.push(submission(fromS + Math.floor((DAY_S * (random() + random())) / 2), random));
      for (const jobs of submitted.sort((a, b) => a[0]!.submitS - b[0]!.submitS)) {
        const later = arrayStarts.filter((startS) => startS > jobs[0]!.submitS);
        nextId += 1 + arrayStarts.length - later.length;
        arrayStarts = jobs.length > 1 ? [...later, ...jobs.slice(1).map(({ startS }) => startS)] : later;
        for (const [index, job] of jobs.entries())
          alive.push({ ...job, id: jobs.length > 1 ? `${nextId}_${index}` : String(nextId) });
      }
      const name = `${new Date(fromS * 1000).toISOString().slice(0, 10)}.txt`;
      writeFileSync(
        join(draft, name),
        `${[HEADER, ...alive.flatMap((job) => linesOf(job, untilS))].join("\n")}\n`,
      );
      alive = alive.filter(({ endS }) => endS >= untilS);
    }
  });
  return folder;
}

/** One job, or the tasks of an array. Arrays hold about half of all jobs. */
function submission(submitS: number, random: Random): Job[] {
  const draw = random();
  const partition = PARTITIONS.find(({ share }) => draw < share)!;
  const owner = Math.floor(OWNERS * random() ** 3);
  const cpus = partition.cpus[Math.floor(random() * partition.cpus.length)]!;
  const usualS = partition.medianS * Math.exp(1.3 * normal(random));
  const waitS = 60 * Math.exp(2 * normal(random));
  const steps = random() < 0.25 ? ["batch", "extern", "0"] : ["batch", "extern"];
  const tasks = random() < 0.02 ? Math.ceil(2 * Math.exp(5 * random())) : 1;
  return Array.from({ length: tasks }, (_, index) => {
    const startS = submitS + Math.round(Math.min(waitS + 5 * index, 3 * DAY_S));
    const runS = Math.min(Math.ceil(usualS * Math.exp(0.3 * normal(random))), partition.limitS);
    const state = runS === partition.limitS ? "TIMEOUT" : random() < 0.1 ? "FAILED" : "COMPLETED";
    const [efficiency, node] = [0.05 + 0.9 * random(), Math.floor(400 * random())];
    return {
      id: "",
      owner,
      partition,
      cpus,
      submitS,
      startS,
      endS: startS + runS,
      state,
      efficiency,
      node,
      steps,
    };
  });
}

function clock(seconds: number): string {
  const time = [Math.floor(seconds / 3600) % 24, Math.floor(seconds / 60) % 60, Math.floor(seconds) % 60];
  const days = seconds < DAY_S ? "" : `${Math.floor(seconds / DAY_S)}-`;
  return days + time.map((part) => String(part).padStart(2, "0")).join(":");
}

/** The job's row and its steps', as of `nowS`. */
function linesOf(job: Job, nowS: number): string[] {
  const { id, owner, partition, cpus, submitS, startS, endS, efficiency } = job;
  const [hasStarted, hasEnded] = [startS < nowS, endS < nowS];
  const state = hasEnded ? job.state : hasStarted ? "RUNNING" : "PENDING";
  const elapsedS = Math.max(0, Math.min(endS, nowS) - startS);
  const times = `${hasStarted ? startS : "Unknown"}|${hasEnded ? endS : "Unknown"}|${clock(elapsedS)}`;
  const tres = `cpu=${cpus},${partition.gpus ? `gres/gpu=${partition.gpus},` : ""}mem=${4000 * cpus}M,node=${Math.ceil(cpus / 64)}`;
  const cpuTime = clock(hasEnded ? elapsedS * cpus * efficiency : 0);
  const [account, hosts] = [
    `project${owner % 80}`,
    cpus > 64 ? `n[${job.node}-${job.node + 1}]` : `n${job.node}`,
  ];
  const own = `${id}|site|user${owner}|${account}|${partition.name}|normal|${state}|${submitS}|${submitS}|${times}|${clock(partition.limitS)}|${cpus}|billing=${cpus},${tres}|${hasStarted ? `billing=${cpus},${tres}` : ""}|${cpuTime}||||${hasStarted ? hosts : "None assigned"}|run${owner % 37}`;
  const steps = (hasStarted ? job.steps : []).map((step) => {
    const bytes = Math.round((step === "extern" ? 1e6 : 4e9 * cpus) * efficiency);
    const usage = hasEnded ? `${bytes}|cpu=${cpuTime},mem=${bytes},pages=0,vmem=${bytes}` : "|";
    return `${id}.${step}|site||${account}|||${state}|${startS}|${startS}|${times}||${cpus}||${tres}|${step === "batch" ? cpuTime : "00:00:00"}|1|${usage}|${hosts}|${step}`;
  });
  return [own, ...steps];
}
