// Replaces people's names in what leaves the output folder.

import { digestOf } from "../digest.js";
import { type Database, readRows, readSql } from "../tables/database.js";

export interface Mask {
  text(text: string): string;
  /** A query's row, by the names of its columns. */
  row<Row>(row: Row): Row;
}

export const NO_MASK: Mask = { text: (text) => text, row: (row) => row };

type Person = Record<"kind" | "name" | "pseudonym", string>;

/** Columns whose values are our own words, which a user may have for a name. */
const OUR_COLUMNS = /^(resource|measure|metric|status|advice|rule|model|class|grain|unit|group_by)$/;
/** Such a name counts only after the word for its kind. Anywhere else it is more likely a figure, or a word of ours. */
const AMBIGUOUS = /^(\P{L}*|cpu|gpu|memory|nodes|all|input|default)$/u;

const anyOf = (people: { name: string }[]): string =>
  people.map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|") || "(?!)";
const wholeWords = (pattern: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])(?:${pattern})(?![\\p{L}\\p{N}])`, "gu");

/** Of the view `pseudonyms`. */
export async function readMask(db: Database): Promise<Mask> {
  const people = await readRows<Person>(db, readSql(db, "alerts/pseudonyms/read.sql"));
  const pseudonyms = new Map(people.map(({ kind, name, pseudonym }) => [`${kind} ${name}`, pseudonym]));
  const pseudonymOf = (name: string): string | undefined =>
    pseudonyms.get(`owner ${name}`) ?? pseudonyms.get(`account ${name}`);
  const [owners, accounts] = ["owner", "account"].map((kind) =>
    anyOf(people.filter((each) => each.kind === kind)),
  );
  const names = wholeWords(
    `(?<=[Aa]ccount[ =])(${accounts})|(?<=(?:[Oo]wner|[Uu]ser)[ =])(?:${owners})|${anyOf(people.filter(({ name }) => !AMBIGUOUS.test(name)))}`,
  );
  const text = (given: string): string =>
    given.replace(
      names,
      (name, account?: string) => (account ? pseudonyms.get(`account ${name}`) : pseudonymOf(name))!,
    );

  // A task table may have a name for a job's id.
  const withinWords = new RegExp(anyOf(people.filter(({ name }) => !AMBIGUOUS.test(name))), "iu");

  function cell(column: string, value: string, { group_by, subject }: Record<string, unknown>): string {
    const kind = column === "group_name" ? String(group_by) : column.replace(/^top_/, "");
    if (kind === "owner" || kind === "account")
      return /^\((none|others)\)$/.test(value) ? value : (pseudonyms.get(`${kind} ${value}`) ?? text(value));
    // People call their jobs anything.
    if (kind === "job_name" || kind === "task_name") return "(hidden)";
    if (column === "job" && withinWords.test(value)) return `job-${digestOf(value).slice(0, 8)}`;
    if (OUR_COLUMNS.test(column)) return value;
    // An alert about a user's number has it in the message too.
    const numbered =
      /^\d+$/.test(String(subject)) &&
      ["subject", "message"].includes(column) &&
      pseudonymOf(String(subject));
    return numbered
      ? value
          .split(wholeWords(String(subject)))
          .map(text)
          .join(numbered)
      : text(value);
  }
  return {
    text,
    row: (row) =>
      Object.fromEntries(
        Object.entries(row as object).map(([column, value]) => [
          column,
          typeof value === "string" ? cell(column, value, row as Record<string, unknown>) : value,
        ]),
      ) as typeof row,
  };
}
