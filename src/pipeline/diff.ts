// How the results of two output folders differ, and what they were made of.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { queryRows, readRows, readSql, setVariables, withDatabase } from "../tables/database.js";
import { flatten } from "./flatten.js";
import { type Output, resultsIn } from "./output.js";
import { settingsSchema } from "./settings.js";

type Pair = [Output, Output];

export interface SettingChange {
  setting: string;
  first: unknown;
  second: unknown;
}

export interface InputChange {
  file: string;
  change: "changed" | "only in first" | "only in second";
}

export interface TableChange {
  table: string;
  /** Null where a folder lacks the table. */
  first_rows: number | null;
  second_rows: number | null;
  /** Rows that only the first has, and only the second. */
  removed: number | null;
  added: number | null;
  /** Those that only one has, and that were not compared. */
  other_columns: string[];
}

export interface LabelChange {
  label: string;
  true_to_false: number;
  false_to_true: number;
  newly_labelled: number;
  no_longer_labelled: number;
}

export interface ScoreChange {
  subject: string;
  model: string;
  measure: string;
  first: number | null;
  second: number | null;
}

export interface Diff {
  /** Null where a folder has no record of them. */
  settings: SettingChange[] | null;
  inputs: InputChange[] | null;
  tables: TableChange[];
  same_tables: string[];
  labels: LabelChange[];
  scores: ScoreChange[];
}

export async function diffOutputs(pair: Pair, withIntermediate: boolean): Promise<Diff> {
  const names = [
    ...new Set(pair.flatMap((output) => (withIntermediate ? Object.keys(output.views) : resultsIn(output)))),
  ].sort();
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-diff-"));
  try {
    const tables: TableChange[] = [];
    for (const table of names) tables.push(...(await tableChange(pair, table, scratch)));
    const inBoth = async <Row>(table: string, query = table): Promise<Row[]> => {
      const [first, second] = pair.map(({ views }) => views[table]);
      return first && second
        ? queryRows(`pipeline/diff/${query}.sql`, { views: { first, second }, scratch })
        : [];
    };
    return {
      settings: settingChanges(pair),
      inputs: inputChanges(pair),
      tables,
      same_tables: names.filter((name) => !tables.some(({ table }) => table === name)),
      labels: await inBoth("task_labels", "labels"),
      scores: [
        ...(await inBoth<ScoreChange>("leaderboard")),
        ...(await inBoth<ScoreChange>("machine_leaderboard")),
      ],
    };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

const keysOf = (...objects: object[]): string[] => [...new Set(objects.flatMap(Object.keys))].sort();

/** A selection leaves stages of several runs in one folder, so each stage's settings are compared. */
function settingChanges([{ build: first }, { build: second }]: Pair): SettingChange[] | null {
  if (!first || !second) return null;
  const shared = Object.keys(first.lineage).filter((stage) => stage in second.lineage);
  const pairs = [
    [first.settings, second.settings],
    ...shared.map((stage) => [first, second].map(({ lineage }) => lineage[stage]!.settings)),
  ];
  const changes = new Map<string, SettingChange>();
  for (const settings of new Map(pairs.map((each) => [JSON.stringify(each), each])).values()) {
    // An older release did not have every setting.
    const [a, b] = settings.map((each) => flatten(settingsSchema.parse(each)));
    for (const setting of keysOf(a!, b!))
      if (setting !== "out" && !changes.has(setting) && !isDeepStrictEqual(a![setting], b![setting]))
        changes.set(setting, { setting, first: a![setting] ?? null, second: b![setting] ?? null });
  }
  return [...changes.values()];
}

function inputChanges(pair: Pair): InputChange[] | null {
  const [first, second] = pair.map(({ build }) => {
    const stages = Object.values(build?.lineage ?? {});
    return stages.length > 0 && stages.every(({ files }) => files)
      ? (Object.assign({}, ...stages.map(({ files }) => files)) as Record<string, string>)
      : undefined;
  });
  if (!first || !second) return null;
  return keysOf(first, second)
    .filter((file) => first[file] !== second[file])
    .map((file) => ({
      file,
      change: !second[file] ? "only in first" : first[file] ? "changed" : "only in second",
    }));
}

/** Empty if both have the same rows. */
async function tableChange(pair: Pair, table: string, scratch: string): Promise<TableChange[]> {
  const [first, second] = pair.map(({ views }) => views[table]);
  const digests = pair.map(({ build, views }) =>
    views[table]?.map((file) => build?.files[`tables/${table}/${basename(file)}`]?.digest),
  );
  if (digests[0]?.every(Boolean) && isDeepStrictEqual(digests[0], digests[1])) return [];

  const views = { ...(first && { first }), ...(second && { second }) };
  return withDatabase({ views, scratch }, async (db) => {
    const factsOf = async (view: string): Promise<{ rows: number; columns: string[] } | undefined> =>
      view in views
        ? {
            rows: (await readRows<{ rows: number }>(db, `SELECT count(*)::DOUBLE AS rows FROM ${view}`))[0]!
              .rows,
            columns: (await db.run(`FROM ${view} LIMIT 0`)).columnNames(),
          }
        : undefined;
    const [a, b] = [await factsOf("first"), await factsOf("second")];
    const sizes = { table, first_rows: a?.rows ?? null, second_rows: b?.rows ?? null };
    const columns = a?.columns.filter((name) => b?.columns.includes(name)) ?? [];
    const other_columns =
      a && b ? [...a.columns, ...b.columns].filter((name) => !columns.includes(name)) : [];
    if (columns.length === 0) return [{ ...sizes, removed: null, added: null, other_columns }];
    await setVariables(db, { columns });
    const [moved] = await readRows<{ removed: number; added: number }>(
      db,
      readSql(db, "pipeline/diff/rows.sql"),
    );
    return moved!.removed + moved!.added + other_columns.length > 0
      ? [{ ...sizes, ...moved!, other_columns }]
      : [];
  });
}
