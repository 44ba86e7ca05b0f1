// Replaces people's names in what leaves the output folder.

import { type Database, readRows, readSql } from "../tables/database.js";

export interface Mask {
  text(text: string): string;
  /** A query's row, by the names of its columns. */
  row<Row>(row: Row): Row;
}

export const NO_MASK: Mask = { text: (text) => text, row: (row) => row };

/** Columns whose values are our own words, which a user may have for a name. */
const OUR_WORDS = /^(resource|measure|metric|status|advice|rule|model|class|grain|unit|group_by)$/;
const [BEFORE, AFTER] = [String.raw`(?<![\p{L}\p{N}])`, String.raw`(?![\p{L}\p{N}])`];

const anyOf = (names: string[]): string =>
  names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, String.raw`\$&`)).join("|") || "(?!)";

/** Of the view `pseudonyms`. */
export async function readMask(db: Database): Promise<Mask> {
  const people = await readRows<Record<"kind" | "name" | "pseudonym", string>>(
    db,
    readSql(db, "alerts/pseudonyms/read.sql"),
  );
  const pseudonyms = new Map(people.map(({ kind, name, pseudonym }) => [`${kind} ${name}`, pseudonym]));
  const namesOf = (kind: string): string[] =>
    people.filter((each) => each.kind === kind).map(({ name }) => name);
  // A number could be a figure, and an account is often called gpu or default. Those count only after their kind.
  const names = new RegExp(
    `${BEFORE}(?:(?<=account[ =])(${anyOf(namesOf("account"))})|(?<=(?:owner|user)[ =])(?:${anyOf(namesOf("owner"))})|${anyOf(namesOf("owner").filter((name) => /\p{L}/u.test(name)))})${AFTER}`,
    "gu",
  );
  const whole = (kind: string, name: string): string => pseudonyms.get(`${kind} ${name}`) ?? "(hidden)";
  const text = (given: string): string =>
    given.replace(names, (name, account?: string) => whole(account ? "account" : "owner", name));

  function cell(column: string, value: string, { group_by }: Record<string, unknown>): string {
    const kind = column === "group_name" ? String(group_by) : column.replace(/^top_/, "");
    if (kind === "owner" || kind === "account")
      return /^\((none|others)\)$/.test(value) ? value : whole(kind, value);
    // People call their jobs anything.
    if (kind === "job_name" || kind === "task_name") return "(hidden)";
    if (column === "subject") return pseudonyms.get(`owner ${value}`) ?? text(value);
    return OUR_WORDS.test(column) ? value : text(value);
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
