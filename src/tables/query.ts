// A query is a file of SQL and what to do with it. Its text says which variables and tables it takes.

import { readFileSync } from "node:fs";
import { basename, isAbsolute, join, resolve } from "node:path";
import { packagePath } from "../package-root.js";

const KINDS = [
  /** A SELECT whose rows are written to Parquet, as a dataset that later queries and stages can read. */
  "table",
  /** A SELECT that later queries of the unit can read: run at each use, or once. */
  "view",
  "temporary",
  /** Statements that define macros and variables. */
  "macros",
  /** A SELECT for offending rows, of which one fails the stage. */
  "audit",
  /** A SELECT of each `message` for the user. A quiet run shows only warnings, and a refusal stops it as bad input. */
  "notice",
  "warning",
  "refusal",
  /** A query that the unit's task runs itself. */
  "read",
] as const;

export interface Query {
  kind: (typeof KINDS)[number];
  /** Of the relation that it makes, or by which the task finds it. */
  name: string;
  /** Relative to `sql/`, or absolute. */
  file: string;
  /** Of a user's file, which may be edited while the run goes on. */
  text?: string;
  /** Of such a file too, where only its parse can tell them. */
  variables?: string[];
}

/** Names the queries in a folder by their kinds, as in `sql.table("labels/jobs")`. A name defaults to the file's. */
export function queriesIn(folder: string): Record<Query["kind"], (path: string, name?: string) => Query> {
  const makers = KINDS.map((kind) => [
    kind,
    (path: string, name = basename(path)): Query => ({ kind, name, file: join(folder, `${path}.sql`) }),
  ]);
  return Object.fromEntries(makers);
}

export const sqlText = (file: string): string => readFileSync(resolve(packagePath("sql"), file), "utf8");

export const textOf = ({ file, text }: Pick<Query, "file" | "text">): string => text ?? sqlText(file);

/** A query's file, as messages name it. */
export const placeOf = (file: string): string => (isAbsolute(file) ? file : `sql/${file}`);

/** What the comment at a query's top says: its purpose, and what completes "One row per". */
export function headerOf(query: Query): { about: string; grain?: string } {
  const comment = /^(\s*--.*\n)*/.exec(textOf(query))![0].replace(/\s*^\s*-- */gm, " ");
  const [sentence, grain] = /Grain: (?:one row per (.*?)|.*?)\.(?=\s|$)/.exec(comment) ?? [""];
  return { about: comment.replace(sentence, "").replace(/\s+/g, " ").trim(), grain };
}

export const fileOf = (queries: Query[], name: string): string =>
  queries.find((query) => query.name === name)!.file;

const namesIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name]) => name!);
export const variablesRead = (text: string): string[] => namesIn(text, /getvariable\('([^']+)'\)/g);
export const variablesSet = (text: string): string[] => namesIn(text, /^SET VARIABLE (\w+)/gm);
export const variablesOfQuery = (query: Pick<Query, "file" | "text" | "variables">): string[] =>
  query.variables ?? variablesRead(textOf(query));
