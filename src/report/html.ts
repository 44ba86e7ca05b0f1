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

export const isEmpty = (content: Content): boolean => markupOf(content) === "";

/** Nothing, if it would hold nothing. */
export function section(id: string, title: string, ...contents: Content[]): Content {
  return !isEmpty(contents) && html`<section id="${id}"><h2>${title}</h2>${contents}</section>\n`;
}

/** The same, folded away. */
export function folded(id: string, title: string, ...contents: Content[]): Content {
  return (
    !isEmpty(contents) &&
    html`<details id="${id}" class="part"><summary><h2>${title}</h2></summary>${contents}</details>\n`
  );
}

/** Side by side where there is room. */
export function pair(...contents: Content[]): Content {
  return !isEmpty(contents) && html`<div class="pair">${contents}</div>`;
}

export const paragraphs = (sentences: Content[]): Content =>
  sentences.map((sentence) => !isEmpty(sentence) && html`<p>${sentence}</p>`);

export const aside = (text: Content): Content => !isEmpty(text) && html`<p class="aside">${text}</p>`;

export function figure(title: Content, caption: Content, body: Content): Content {
  return (
    !isEmpty(body) &&
    html`<figure><figcaption><h3>${title}</h3>${aside(caption)}</figcaption>${body}</figure>\n`
  );
}
