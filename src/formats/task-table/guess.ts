import type { Guesses, Recognised, TableHead } from "../format.js";
import {
  guessColumns,
  holdsAmounts,
  holdsDates,
  holdsText,
  TIME_ZONE,
  type Words,
} from "../reading/guessing.js";
import { type Mapping, plainName } from "../reading/match-columns.js";
import { TASKS } from "./layout.js";

const WHAT = "a table of tasks";
const asked = (word: string): RegExp[] => [
  new RegExp(`(?=.*(${word}))(?=.*(req|plan|count))`),
  new RegExp(word),
];
const used = (word: string): RegExp[] => [new RegExp(`(?=.*(${word}))(?=.*(used|usage|rss))`)];

const WORDS: Words = {
  submit: [/submi|creat|queued|arriv/],
  start: [/start|launch|began|begin|scheduled/],
  end: [/(^|_)end|finish|complet|stop|delet/],
  wait_time: [/wait|^queue(_time|_delay)?$/],
  run_time: [/run_?time|duration|elapsed/],
  cpu_used: used("cpu|core"),
  memory_used: used("mem"),
  gpu: asked("gpu"),
  cpu: asked("cpu|core|proc"),
  memory: asked("mem"),
  nodes: [/(^|_)n?nodes(_|$)|node_count/],
  replicas: [/^(inst_num|instance_num|replicas)$/],
  task: [/^(task|pod|instance|container)_?(id|name|index|uid)?$|^index$/],
  job: [/^id_job$|^(job|vm)_?(id|uid|number)$/, /job|workload|stage|app/],
  owner: [/user|owner|namespace|subscription/],
  state: [/^(status|phase|pod_phase)$/],
  partition: [/^(vc|queue|pool|node_?pool)$/],
};
const TIMES = ["submit", "start", "end"];
const TEXTS = ["task", "job", "owner", "state", "partition"];
/** Names of facts about a resource or a job other than its amount or its name. */
const OTHER_FACTS =
  /type|limit|restart|creator|array|(^|_)per_|shared|util|max|p95|avgcpu|(cpu|gpu|core)_?(time|hours?|sec|spec)|gpu_(mem|milli)/;
const MEMORY_UNITS = { bytes: "B", kb: "KiB", kib: "KiB", mb: "MiB", mib: "MiB", gb: "GiB", gib: "GiB" };

const DURATION_UNITS = { ms: /ms|millis\w*/, min: /min(ute)?s?/, h: /h|hrs?|hours?/ };

const durationUnitOf = (name: string): string =>
  Object.entries(DURATION_UNITS).find(([, { source }]) =>
    new RegExp(`_(${source})$`).test(plainName(name)),
  )?.[0] ?? "s";

function unitsOf({ cpu = "", memory = "", wait_time = "", run_time = "" }: Mapping): Guesses {
  const why = "As the column's name says.";
  const lastWord = (name: string): string => plainName(name).split("_").at(-1)!;
  const memoryUnit = MEMORY_UNITS[lastWord(memory) as keyof typeof MEMORY_UNITS];
  return {
    ...(/milli|mcpu|mcores/i.test(cpu) && { "source.cpu_unit": ["millicores", why] }),
    ...(cpu === "plan_cpu" && {
      "source.cpu_unit": ["percent", "Alibaba's traces count a core or a GPU as 100."],
      "source.gpu_unit": ["percent"],
    }),
    ...(memoryUnit && { "source.memory_unit": [memoryUnit, why] }),
    ...((wait_time || run_time) && {
      "source.duration_unit": [
        durationUnitOf(run_time || wait_time),
        "Of a wait or run time that is a plain number.",
      ],
    }),
  };
}

export function byTable(table: TableHead): Recognised | undefined {
  const hasDates = table.names.some((name) => holdsDates(table, name) && !holdsAmounts(table, name));
  function fits(column: string, name: string): boolean {
    // Beside a column of dates, small numbers are counts.
    if (TIMES.includes(column)) return holdsDates(table, name) || (!hasDates && !holdsText(table, name));
    if (OTHER_FACTS.test(plainName(name))) return false;
    if (column === "partition") return holdsText(table, name);
    return TEXTS.includes(column) ? !/count|num_|_num$/i.test(name) : holdsAmounts(table, name);
  }
  const columns = guessColumns(TASKS, WORDS, table, fits);
  if (columns.start) delete columns.wait_time;
  if (columns.end && (columns.start || columns.wait_time)) delete columns.run_time;
  // Without a submit time, a task's start is the nearest thing.
  if (!columns.submit && columns.start && (columns.end || columns.run_time)) columns.submit = columns.start;
  // A pod has its own name, and no peers.
  if (!columns.job && columns.name)
    [columns.job, columns.task] = [columns.name, columns.task ?? columns.name];
  const hasAmount = [columns.cpu, columns.gpu, columns.nodes].some((name) => name && !holdsText(table, name));
  if (!columns.submit)
    return columns.job || columns.task
      ? { what: WHAT, lacks: "has no column for submit, the time of each request" }
      : undefined;
  if (!hasAmount) return { what: WHAT, lacks: "has no column for cpu, gpu or nodes" };
  if (
    columns.wait_time &&
    columns.run_time &&
    durationUnitOf(columns.wait_time) !== durationUnitOf(columns.run_time)
  )
    return {
      what: WHAT,
      lacks: `has ${columns.wait_time} and ${columns.run_time} in two units, where source.duration_unit is one`,
    };
  return { what: WHAT, isGuess: true, columns, settings: { ...unitsOf(columns), ...TIME_ZONE } };
}
