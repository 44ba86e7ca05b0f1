/** Markup that is safe to put in the page. Anything else that goes through `html` is text. */
export class Html {
  constructor(readonly markup: string) {}
}

export type Content = Html | string | number | false | null | undefined | Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join("");
  if (content === false || content === null || content === undefined) return "";
  return String(content).replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(parts: TemplateStringsArray, ...contents: Content[]): Html {
  return new Html(parts.map((part, index) => part + markupOf(contents[index])).join(""));
}

const isEmpty = (content: Content): boolean => markupOf(content) === "";

/** Nothing, if it would hold nothing. */
export function section(title: string, ...contents: Content[]): Content {
  return !isEmpty(contents) && html`<section><h2>${title}</h2>${contents}</section>\n`;
}

/** Side by side where there is room. */
export function pair(...contents: Content[]): Content {
  return !isEmpty(contents) && html`<div class="pair">${contents}</div>`;
}

export function figure(title: string, caption: Content, body: Content): Content {
  return (
    !isEmpty(body) &&
    html`<figure><figcaption><h3>${title}</h3>${!isEmpty(caption) && html`<p>${caption}</p>`}</figcaption>${body}</figure>\n`
  );
}

/** A column's heading and cell. One with `"number"` aligns right. */
export type Column<Row> = [heading: string, cell: (row: Row) => Content, kind?: "number" | "name" | "prose"];

/** A name is cut to its column, and shows whole under the pointer. */
function cellOf(content: Content, kind?: string): Html {
  return kind === "name" && typeof content === "string"
    ? html`<td><span class="name" title="${content}">${content}</span></td>`
    : html`<td class="${kind}">${content}</td>`;
}

export function table<Row>(columns: Column<Row>[], rows: Row[]): Content {
  const head = columns.map(([heading, , kind]) => html`<th class="${kind}">${heading}</th>`);
  const body = rows.map((row) => html`<tr>${columns.map(([, cell, kind]) => cellOf(cell(row), kind))}</tr>`);
  return (
    rows.length > 0 &&
    html`<div class="scroll"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`
  );
}

/** Shows one of several contents, picked from a list. */
export function choice(label: string, all: [name: string, content: Content][]): Content {
  const options = all.filter(([, content]) => !isEmpty(content));
  if (options.length < 2) return options[0]?.[1];
  const names = options.map(([name]) => html`<option>${name}</option>`);
  const contents = options.map(
    ([, content], index) => html`<div class="option"${index > 0 && html` hidden`}>${content}</div>`,
  );
  return html`<div class="choice"><label>${label} <select autocomplete="off">${names}</select></label>${contents}</div>`;
}
