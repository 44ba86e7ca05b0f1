// Tables that sort, filter and download.

import { csvFormatRows } from "d3-dsv";
import { whole } from "../../figures.js";
import { asPlainText } from "../../tables/formulas.js";
import { bodyRows, chosenRows, FIRST_ROWS, isNumeric, sorted, textOf } from "../cells.js";
import { html } from "../html.js";
import type { Field, Row, TableSpec } from "../packed.js";
import { dataOf, ZONE } from "./data.js";
import type { Picked } from "./explorers.js";

/** A click adds so many rows, since a browser takes seconds over tens of thousands. */
const MORE_ROWS = 1000;

function csvCell(row: Row, { column, as }: Field): string {
  const value = row[column] ?? "";
  if (typeof value === "string") return asPlainText(value);
  return as === "time" || as === "day"
    ? new Date(1000 * Number(value)).toISOString().slice(0, as === "day" ? 10 : undefined)
    : String(value);
}

function download({ title, fields }: TableSpec, rows: Row[]): void {
  const text = csvFormatRows([
    fields.map(({ column }) => column),
    ...rows.map((row) => fields.map((field) => csvCell(row, field))),
  ]);
  // The mark tells a spreadsheet that it is UTF-8.
  const href = URL.createObjectURL(new Blob([`\ufeff${text}\n`], { type: "text/csv" }));
  Object.assign(document.createElement("a"), {
    href,
    download: `${title.toLowerCase().replace(/\W+/g, "-")}.csv`,
  }).click();
}

/** Adds a table's controls, and returns what shows it for a pick. */
export function tableIn(box: HTMLElement): (picked?: Picked) => Promise<boolean> {
  const spec: TableSpec = JSON.parse(box.dataset.table!);
  const { fields, title } = spec;
  box.insertAdjacentHTML(
    "beforeend",
    html`<div class="controls"><span role="status"></span><button type="button" class="more"></button>
<input type="search" placeholder="Filter" aria-label="Filter: ${title}"><button type="button" class="download" aria-label="Download CSV: ${title}">Download CSV</button></div>`
      .markup,
  );
  const [filter, more, headings] = [
    box.querySelector("input")!,
    box.querySelector<HTMLElement>(".more")!,
    [...box.querySelectorAll("th")],
  ];
  let [all, listed, most, sort]: [Row[], Row[], number, TableSpec["sort"]] = [[], [], FIRST_ROWS, spec.sort];
  const texts = new WeakMap<Row, string>();
  const searchText = (row: Row): string =>
    texts.get(row) ??
    texts
      .set(
        row,
        fields
          .filter((field) => !isNumeric(field))
          .map((field) => textOf(row[field.column], field, ZONE))
          .join(" ")
          .toLowerCase(),
      )
      .get(row)!;

  function show(): void {
    const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    listed = sorted(
      all.filter((row) => words.every((word) => searchText(row).includes(word))),
      sort,
    );
    box.querySelector("tbody")!.innerHTML = html`${bodyRows(listed.slice(0, most), fields, ZONE)}`.markup;
    const left = listed.length - most;
    box.querySelector("[role=status]")!.textContent =
      left > 0 || words.length > 0
        ? `${whole(Math.min(most, listed.length))} of ${whole(words.length > 0 && left <= 0 ? all.length : listed.length)} rows`
        : "";
    more.hidden = left <= 0;
    more.textContent = left > MORE_ROWS ? `Show ${whole(MORE_ROWS)} more` : "Show all";
    filter.hidden = all.length <= 3;
    for (const [index, heading] of headings.entries())
      heading.ariaSort =
        sort?.[0] === fields[index]!.column ? (sort[1] > 0 ? "ascending" : "descending") : null;
  }

  for (const [index, field] of fields.entries())
    headings[index]!.addEventListener("click", () => {
      sort = [field.column, sort?.[0] === field.column ? (-sort[1] as 1 | -1) : isNumeric(field) ? -1 : 1];
      show();
    });
  filter.addEventListener("input", show);
  more.addEventListener("click", () => {
    most += MORE_ROWS;
    show();
  });
  box.querySelector(".download")!.addEventListener("click", () => download(spec, listed));

  return async (picked) => {
    const data = await dataOf(spec.data);
    const rows = !spec.of
      ? data.rows()
      : spec.of === data.kind
        ? data.rows(picked!.key)
        : data.rows().filter((row) => row[spec.of!] === picked!.key);
    all = chosenRows(rows, spec);
    show();
    return all.length > 0;
  };
}
