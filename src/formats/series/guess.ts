import type { Recognised, TableHead } from "../format.js";
import {
  guessColumns,
  holdsText,
  TIME_ZONE,
  timeColumn,
  valueColumns,
  type Words,
} from "../reading/guessing.js";
import { missingFrom } from "../reading/match-columns.js";
import { chooseLayout, SERIES } from "./layout.js";

const WHAT = "a table of series";
const WORDS: Words = {
  unique_id: [/series|host|instance|node|machine/, /name|metric|(^|_)id$/, /./],
  y: [/value/, /^(avg|average|mean)$/],
};

export function byTable(table: TableHead): Recognised | undefined {
  const { names, mapping } = table;
  const isOwn = ["ds", "y"].every((column) => names.some((name) => name.trim().toLowerCase() === column));
  if (isOwn && missingFrom(chooseLayout(names, mapping), names, mapping).length === 0)
    return { what: WHAT, settings: TIME_ZONE };
  const time = timeColumn(table);
  if (!time) return undefined;
  const values = valueColumns(table, time);
  if (values.length === 0) return { what: WHAT, lacks: "has no column of numbers beside its times" };
  const texts = names.filter((name) => name !== time && holdsText(table, name));
  const fits = (column: string, name: string): boolean => (column === "y" ? values : texts).includes(name);
  const columns = guessColumns(SERIES, WORDS, { ...table, mapping: { ...mapping, ds: time } }, fits);
  if (values.length === 1) columns.y ??= values[0]!;
  const guess = { isGuess: true, isUnlikely: table.hasSiblings };
  if (columns.y && (columns.unique_id || values.length === 1 || mapping.y))
    return { what: WHAT, ...guess, columns, settings: TIME_ZONE };
  if (texts.length > 0)
    return {
      what: WHAT,
      lacks: "has several columns of numbers, of which source.columns has to name one as y",
    };
  return {
    what: "a table with a column for each series",
    ...guess,
    columns: { ds: time },
    settings: { "source.layout": ["wide"], ...TIME_ZONE },
  };
}
