/** Text that a spreadsheet would run. A plain number and a lone sign it only shows. RE2 and JavaScript read both alike. */
export const FORMULA = "^[ \\t\\r\\n]*[=+@-]";
export const HARMLESS = "^([+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?|[+-])$";

const [formula, harmless] = [new RegExp(FORMULA), new RegExp(HARMLESS)];

/** A cell for CSV. Any user of a cluster can name a job, and an apostrophe keeps that name text. */
export const asPlainText = (text: string): string =>
  formula.test(text) && !harmless.test(text) ? `'${text}` : text;
