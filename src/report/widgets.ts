// The elements that the page's script brings to life.

import { bodyRows, chosenRows, FIRST_ROWS, isNumeric, sorted } from "./cells.js";
import type { Context } from "./context.js";
import type { Dataset } from "./datasets.js";
import { type Content, figure, html, isEmpty } from "./html.js";
import type { Field, PlotSpec, Row, TableSpec, TimeSpec } from "./packed.js";

type Without<Spec> = Omit<Spec, "data">;

export const field = (heading: string, column: string, as?: Field["as"], picks?: string): Field => ({
  heading,
  column,
  as,
  picks,
});

/** A column of the picked item, wherever it stands inside an `explorer`. */
export const picked = (column: string): Content => html`<span data-shows="${column}"></span>`;

/** A search box and a list of `items`, above contents that follow what is picked. Explorers of one kind move together. */
export function explorer({ data }: Context, items: Dataset, noun: string, ...contents: Content[]): Content {
  if (items.rows.length === 0 || isEmpty(contents)) return false;
  const picker = html`<div class="picker"${items.rows.length === 1 && html` hidden`}>
<label>Search <input type="search" autocomplete="off" aria-label="Search: ${noun}"></label>
<label>${noun} <select autocomplete="off"></select></label></div>`;
  return html`<div class="explorer" data-items="${data.embed(items)}" data-kind="${items.kind}">${picker}<p class="banner missing" role="status" hidden></p>${contents}</div>`;
}

function chartFigure(
  { data }: Context,
  type: "time" | "plot",
  title: Content,
  caption: Content,
  dataset: Dataset,
  spec: object,
): Content {
  return figure(
    title,
    caption,
    dataset.rows.length > 0 &&
      html`<div class="chart" data-${type}="${JSON.stringify({ ...spec, data: data.embed(dataset) })}"></div>
<details class="query"><summary>The query</summary><pre tabindex="0"><code></code></pre></details>`,
  );
}

export const timeChart = (
  context: Context,
  title: Content,
  caption: Content,
  dataset: Dataset,
  spec: Without<TimeSpec>,
): Content => chartFigure(context, "time", title, caption, dataset, spec);

export const plot = (
  context: Context,
  title: Content,
  caption: Content,
  dataset: Dataset,
  spec: Without<PlotSpec>,
): Content => chartFigure(context, "plot", title, caption, dataset, spec);

/** A column that no row fills, or that is 0 in many, is left out. The first rows are in the page itself, for readers without scripts. */
export function table(
  { data, time_zone }: Context,
  caption: Content,
  dataset: Dataset,
  given: Without<TableSpec>,
): Content {
  const rows = sorted(chosenRows(dataset.rows, { ...given, data: "" }), given.sort);
  if (rows.length === 0) return false;
  const fields = given.fields.filter((each) => {
    const isKnown = (row: Row): boolean => row[each.column] !== null;
    const showsZeros = !isNumeric(each) || rows.length < FIRST_ROWS;
    return rows.some((row) => isKnown(row) && (showsZeros || row[each.column] !== 0));
  });
  const spec: TableSpec = { ...given, fields, data: data.embed(dataset) };
  const head = fields.map(
    (each) =>
      html`<th scope="col" class="${isNumeric(each) && "number"}"><button type="button">${each.heading}</button></th>`,
  );
  return figure(
    given.title,
    caption,
    html`<div class="table" data-table="${JSON.stringify(spec)}"><table><thead><tr>${head}</tr></thead><tbody>${!given.of && bodyRows(rows.slice(0, FIRST_ROWS), fields, time_zone)}</tbody></table></div>`,
  );
}
