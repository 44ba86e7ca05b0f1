// Makes stages of the queries that a pipeline names under `tables` and `audits`.

import { basename } from "node:path";
import { PLACING, UNPLACED } from "../forecast/placing.js";
import { outputsOf, type Stage } from "../runner/stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { suggestion } from "../suggest.js";
import { withDatabase } from "../tables/database.js";
import { queriesIn } from "../tables/query.js";
import { readUserQuery, refusal, type UserQuery } from "./read-query.js";
import type { UserSqlSettings } from "./settings.js";

/** A stage that does not know yet which stages write the tables that it reads. */
interface UserStage {
  stage: Stage;
  query: UserQuery;
  /** Places the rows of a table that is forecast. */
  series?: Stage;
  /** Makes alerts of the rows of a table that is a rule. */
  findings?: Stage;
}

const sql = queriesIn("user-sql");
const SERIES = "series";
const writes = (stage: Stage, table: string): boolean => outputsOf(stage).some(({ name }) => name === table);

/** The pipeline's stages with the user's among them, each after those that it needs. `reserved` tables are other pipelines', and `absent` ones this run leaves out. */
export async function withUserStages(
  ours: Stage[],
  settings: UserSqlSettings,
  { reserved, absent }: { reserved: string[]; absent: string[] },
): Promise<Stage[]> {
  if (Object.keys(settings.tables).length + settings.audits.length === 0) return ours;
  const users = without(absent, await readUserStages(settings));
  requireFreeNames(users, [
    ...reserved,
    ...ours.flatMap((stage) => [stage, ...outputsOf(stage)].map(({ name }) => name)),
  ]);

  const placing = users.flatMap(({ series }) => series ?? []);
  const tables = [...ours, ...users.map(({ stage }) => stage)];
  const feeding = feedingForecasts(users);
  const joined = [
    ...ours.map((stage) => ({
      ...stage,
      needs: stage.needs.flatMap((need) => (need === SERIES ? seriesStages(ours, placing) : need)),
    })),
    ...placing,
    ...users.flatMap(({ findings }) => findings ?? []),
    // What is forecast reads `series` without the users' own, which are made of it.
    ...users.map(({ stage, query }) => ({
      ...stage,
      needs: writersFor(query, feeding.has(stage.name) ? tables : [...tables, ...placing]),
    })),
  ];
  return inOrder(joined, users);
}

const seriesStages = (ours: Stage[], placing: Stage[]): string[] =>
  [...ours.filter(({ name }) => name === SERIES), ...placing].map(({ name }) => name);

function readUserStages({ tables, audits }: UserSqlSettings): Promise<UserStage[]> {
  return withDatabase({ threads: 1 }, async (db) => {
    const users: UserStage[] = [];
    for (const [name, { sql: file, forecast, alert, step_s = null }] of Object.entries(tables)) {
      if (!/^[a-z][a-z0-9_]{0,59}$/.test(name))
        throw refusal(
          file,
          `makes the table "${name}". Name it with small letters, digits and _, as in big_jobs.`,
        );
      const query = await readUserQuery(db, file);
      const stage = stageOf("table", name, query);
      users.push({
        stage,
        query,
        series: forecast ? placingStage(name, file, step_s) : undefined,
        findings: alert ? findingsStage(name, file) : undefined,
      });
    }
    for (const file of new Set(audits)) {
      const query = await readUserQuery(db, file);
      const name = `audit_${basename(file, ".sql")
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "_")}`;
      const stage = stageOf("audit", name, query, { audited: query.tables.join(", ") });
      users.push({ stage: { ...stage, isCheck: true, isAudit: true }, query });
    }
    return users;
  });
}

function stageOf(kind: "table" | "audit", name: string, query: UserQuery, more = {}): Stage {
  const { file, text, variables, files, settings } = query;
  const queries = [{ kind, name, file, text, variables }];
  return {
    ...sqlStage({ queries, needs: [], variables: { ...settings, ...more }, isInternal: kind === "audit" }),
    files,
  };
}

/** Without those that read a table which this run does not make. */
function without(absent: string[], users: UserStage[]): UserStage[] {
  const lacking = users.filter(({ query }) => query.tables.some((table) => absent.includes(table)));
  if (lacking.length === 0) return users;
  return without(
    lacking.map(({ stage }) => stage.name),
    users.filter((user) => !lacking.includes(user)),
  );
}

function placingStage(table: string, file: string, step_s: number | null): Stage {
  return sqlStage({
    name: `${table}_series`,
    queries: [
      sql.refusal("checks/series_columns"),
      sql.temporary("samples"),
      ...PLACING,
      sql.warning("checks/no_series"),
      UNPLACED,
    ],
    needs: [table],
    variables: {
      table,
      file,
      step_s,
      step_setting: `tables.${table}.step_s`,
      grain_suffix: `/${table}`,
      has_regressors: false,
    },
    isInternal: true,
  });
}

function findingsStage(table: string, file: string): Stage {
  return sqlStage({
    name: `${table}_findings`,
    queries: [sql.refusal("checks/alert_columns"), sql.table("user_findings")],
    needs: [table],
    variables: { table, file },
  });
}

function requireFreeNames(users: UserStage[], ours: string[]): void {
  const taken = new Map(ours.map((name) => [name, "tracecast"]));
  for (const { stage, series, findings, query } of users) {
    const own = series ? series.queries.filter(({ kind }) => kind === "temporary" || kind === "table") : [];
    for (const { name } of [stage, series ?? [], findings ?? []].flat()) {
      const owner = own.some((each) => each.name === name) ? "tracecast" : taken.get(name);
      if (owner)
        throw refusal(
          query.file,
          `would make "${name}", and ${owner} has a table or stage of that name. Choose another.`,
        );
      taken.set(name, query.file);
    }
  }
}

/** The tables that are forecast, and those of the user's that they are made of. */
function feedingForecasts(users: UserStage[]): Set<string> {
  const found = new Set(users.filter(({ series }) => series).map(({ stage }) => stage.name));
  for (const name of found)
    for (const table of users.find(({ stage }) => stage.name === name)?.query.tables ?? []) found.add(table);
  return found;
}

function writersFor({ file, tables }: UserQuery, stages: Stage[]): string[] {
  const writers = tables.flatMap((table) => {
    const found = stages.filter((stage) => writes(stage, table));
    if (found.length > 0) return found.map(({ name }) => name);
    const known = stages.flatMap(outputsOf).map(({ name }) => name);
    if (table.includes(".")) throw refusal(file, `reads ${table}. Name a table alone, and a file in quotes.`);
    throw refusal(
      file,
      `reads "${table}", and this pipeline has no such table.${suggestion(table, known)} tracecast tables --all lists those that it has.`,
    );
  });
  return [...new Set(writers)];
}

/** A user's stage comes as early as it can, so that nothing is built or stored on the tables that fail an audit. */
function inOrder(stages: Stage[], users: UserStage[]): Stage[] {
  const byName = new Map(stages.map((stage) => [stage.name, stage]));
  const fileOf = new Map(users.map(({ stage, query }) => [stage.name, query.file]));
  const eager = [...fileOf.keys()]
    .map((name) => byName.get(name)!)
    .sort((a, b) => Number(!a.isAudit) - Number(!b.isAudit));
  const ordered = new Map<string, Stage>();
  const nextReady = (): Stage | undefined =>
    eager.find(({ name, needs }) => !ordered.has(name) && needs.every((need) => ordered.has(need)));

  function add(name: string, path: string[]): void {
    if (path.includes(name)) throw circle(path.slice(path.indexOf(name)), fileOf);
    for (const need of byName.get(name)!.needs) if (!ordered.has(need)) add(need, [...path, name]);
    for (let stage = byName.get(name); stage; stage = nextReady()) ordered.set(stage.name, stage);
  }

  for (const { name } of stages) add(name, []);
  return [...ordered.values()];
}

function circle(names: string[], fileOf: Map<string, string>): Error {
  const first = names.findIndex((name) => fileOf.has(name));
  const round = [...names.slice(first), ...names.slice(0, first + 1)];
  return refusal(
    fileOf.get(round[0]!)!,
    `is part of a circle: ${round.map((name, index) => (index && index < round.length - 1 && fileOf.has(name) ? `${name} (${basename(fileOf.get(name)!)})` : name)).join(" needs ")}. Take one of these out.`,
  );
}
