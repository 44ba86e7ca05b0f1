// A stage's queries as one script that any DuckDB runs.

import type { Datasets, Unit } from "../runner/unit.js";
import { openingStatements } from "../tables/database.js";
import { quotedIdentifier } from "../tables/duckdb.js";
import { placeOf, type Query, textOf } from "../tables/query.js";
import { viewsOf } from "./run-queries.js";

/** Line ends and other control characters would end the comment, or steer a terminal. */
export const comment = (text: string): string =>
  `-- ${text.replace(/\p{Cc}/gu, (character) => JSON.stringify(character).slice(1, -1))}`.trimEnd();

const SESSION = [
  "SET TimeZone = 'UTC';",
  "SET Calendar = 'gregorian';",
  "ATTACH IF NOT EXISTS ':memory:' AS tracecast;",
];
/** It can be run twice, and beside the views of `views.sql`. */
const EMPTY_SCHEMA =
  "USE tracecast.main; DROP SCHEMA IF EXISTS unit CASCADE; CREATE SCHEMA unit; USE tracecast.unit;";

function statementOf(query: Query): string {
  const [name, text] = [quotedIdentifier(query.name), textOf(query).trimEnd()];
  const isView = query.kind !== "table" && query.kind !== "temporary";
  const statement =
    query.kind === "macros" ? text : `CREATE ${isView ? "VIEW" : "TABLE"} ${name} AS (\n${text}\n);`;
  return `\n${comment(placeOf(query.file))}\n${statement}`;
}

/** What a task does around a unit's queries, as SQL. A task's module may export an `Explain` as `explain`. */
export type Steps = (Query | string)[];
export type Explain = (unit: Unit) => Promise<Steps>;

export interface Explained {
  unit: Unit;
  inputs: Datasets;
  steps: Steps;
}

const IS_STATEMENT = ["macros", "view", "temporary", "table"];

/** Runs each unit's steps up to the query named `result`, and ends by selecting the rows of all. */
export async function scriptOf(work: Explained[], result: string): Promise<string[]> {
  const name = quotedIdentifier(result);
  const lines = [...SESSION];
  for (const [index, { unit, inputs, steps }] of work.entries()) {
    const views = await viewsOf(unit, inputs);
    const last = steps.findLastIndex((step) => typeof step !== "string" && step.name === result);
    lines.push(
      ...(work.length > 1 ? ["", comment(`Unit ${index + 1} of ${work.length}: ${unit.key}`)] : []),
      EMPTY_SCHEMA,
      ...openingStatements({ variables: unit.settings, views }).map((statement) => `${statement};`),
      ...steps.slice(0, last + 1).flatMap((step, place) => {
        if (typeof step === "string") return step;
        return place === last || IS_STATEMENT.includes(step.kind) ? statementOf(step) : [];
      }),
    );
    if (work.length > 1)
      lines.push(
        `\n${index ? "INSERT INTO tracecast.main.all_units" : "CREATE OR REPLACE TABLE tracecast.main.all_units AS"} FROM ${name};`,
      );
  }
  return [...lines, "", `FROM ${work.length > 1 ? "tracecast.main.all_units" : name};`];
}

/** For queries that cannot run here. */
export const commentedOut = (queries: Query[]): string[] =>
  queries.flatMap((query) =>
    ["", placeOf(query.file), ...textOf(query).trimEnd().split("\n")].map((line) =>
      comment(line.replaceAll("\t", "  ")),
    ),
  );
