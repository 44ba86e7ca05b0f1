import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { headLines } from "../sources/file-head.js";
import {
  chooseLayout,
  isHeaderOf,
  type Mapping,
  missingFrom,
  plainName,
  positionOf,
} from "../sources/match-columns.js";
import { isParquet, openFile } from "../sources/open-file.js";
import { type Layout, MACHINE_LAYOUTS, TABLE_LAYOUTS } from "../sources/table-layouts.js";
import { withDatabase } from "../tables/database.js";
import type { Recognised } from "./recognise.js";

/** Words that exports use for each column. An earlier column takes its name first. */
const TASK_WORDS = {
  submit: /submi|creat|queued/,
  start: /start|launch|began|begin/,
  end: /(^|_)end|finish|complet|stop/,
  cpu_used: /(?=.*(cpu|core))(?=.*(used|usage|util))/,
  memory_used: /(?=.*mem)(?=.*(used|usage|rss))/,
  gpu: /gpu/,
  cpu: /cpu|core/,
  memory: /mem/,
  task: /task|pod|instance|index/,
  job: /job|workload|stage|app/,
  owner: /user|owner|namespace/,
};
const MACHINE_WORDS = {
  machine_id: /machine|host|node|instance|server|(^|_)vm/,
  ts: /time|date|^ts$/,
  cpu: /cpu|load/,
  memory: /mem/,
  disk: /disk/,
};
/** A name with one of these is about something else, whatever other word it has. */
const OTHER_FACTS =
  /type|limit|phase|restart|creator|(task|pod|instance|job)s?_count|num_(task|pod|instance|job)/;
const MACHINE_TABLES = {
  long: "a table with a row for each machine and time",
  per_machine: "a file for each machine",
  bitbrains: "the Bitbrains trace, a file for each machine",
  wide: "a table with a column for each machine",
};

/** By its columns' names. */
export async function recogniseTable(path: string): Promise<Recognised | undefined> {
  const names = await columnNames(path);
  const fits = (layout: Layout, mapping?: Mapping): boolean =>
    missingFrom(layout, names, mapping).length === 0;
  if (fits(TABLE_LAYOUTS.series)) return { format: "series", what: "a table of series" };
  const layout = chooseLayout([...MACHINE_LAYOUTS], names) as keyof typeof MACHINE_TABLES;
  const machines: Recognised = { format: "machine-table", what: MACHINE_TABLES[layout] };
  if (layout !== "wide" && fits(TABLE_LAYOUTS[layout])) return machines;

  const tasks = guessColumns(TABLE_LAYOUTS.tasks, TASK_WORDS, names);
  // Without a submit time, a task's start is the nearest thing.
  if (!tasks.submit && tasks.start && tasks.end) tasks.submit = tasks.start;
  if (tasks.submit) return { format: "task-table", what: "a table of tasks", columns: tasks };
  if (layout === "wide")
    return names.some((name) => /^[\d.-]+$/.test(name)) && /^\d/.test(names[0]!) ? undefined : machines;
  const columns = guessColumns(TABLE_LAYOUTS.long, MACHINE_WORDS, names);
  return fits(TABLE_LAYOUTS.long, columns) ? { ...machines, columns } : undefined;
}

/** The names that a run would take by itself, then those that the words suggest. */
function guessColumns({ columns }: Layout, words: Record<string, RegExp>, names: string[]): Mapping {
  const found = new Map(columns.map((column) => [column.name, names[positionOf(column, names)]]));
  for (const [column, pattern] of Object.entries(words)) {
    const free = names
      .filter((name) => ![...found.values()].includes(name) && !OTHER_FACTS.test(plainName(name)))
      .sort((a, b) => Number(/req/i.test(b)) - Number(/req/i.test(a)));
    if (!found.get(column))
      found.set(
        column,
        free.find((name) => pattern.test(plainName(name))),
      );
  }
  return Object.fromEntries([...found].flatMap(([column, name]) => (name ? [[column, name]] : [])));
}

/** None if the file is no table. */
async function columnNames(source: string): Promise<string[]> {
  const folder = await mkdtemp(join(tmpdir(), "tracecast-init-"));
  try {
    const file = isParquet(source) ? source : join(folder, "head");
    if (file !== source) await writeFile(file, headLines(source).join("\n"));
    const isHeader = (line: string): boolean =>
      Object.values<Layout>(TABLE_LAYOUTS).some((layout) => isHeaderOf(layout, line));
    return await withDatabase({}, async (db) => (await openFile(db, { source, file }, isHeader)).names).catch(
      () => [],
    );
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
