// The search box and the list from which a reader picks a series, a group, an owner, a job or a machine.

import { whole } from "../../figures.js";
import type { Row } from "../packed.js";
import { held, hold } from "./address.js";
import { dataOf } from "./data.js";

/** What an element inside an explorer is to show. */
export interface Picked {
  key: string;
  item: Row;
}

/** A longer list is slow to open, and searching reaches the rest. */
const MOST_OPTIONS = 1000;
const lists = new Map<string, Promise<Picked[]>>();

const labelOf = ({ key, item }: Picked): string => String(item.label ?? key);

function itemsOf({ dataset: { items, kind } }: HTMLElement): Promise<Picked[]> {
  if (!lists.has(items!))
    lists.set(
      items!,
      dataOf(items!).then((data) => data.rows().map((item) => ({ key: String(item[kind!]), item }))),
    );
  return lists.get(items!)!;
}

/** Undefined outside an explorer. A key that the report lacks has no rows, so that nothing else passes for it. */
export async function pickedAround(element: Element): Promise<Picked | undefined> {
  const explorer = element.closest<HTMLElement>(".explorer");
  if (!explorer) return undefined;
  const [items, key] = [await itemsOf(explorer), held(explorer.dataset.kind!)];
  return key === null ? items[0] : (items.find((each) => each.key === key) ?? { key, item: {} });
}

/** Whole names first. */
function matching(items: Picked[], search: string): Picked[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = items.filter((each) =>
    words.every((word) => `${each.key} ${labelOf(each)}`.toLowerCase().includes(word)),
  );
  const isWhole = ({ key }: Picked): number => Number(key.toLowerCase() === words.join(" "));
  return found.sort((a, b) => isWhole(b) - isWhole(a));
}

/** Long names often differ only in the middle, which a narrow list would cut off. */
function shortener(items: Picked[]): (label: string) => string {
  const labels = items.map(labelOf).sort();
  const [first, last] = [labels[0]!, labels.at(-1)!];
  const shared = first.split("").findIndex((letter, index) => letter !== last[index]);
  const start = first.slice(0, Math.max(shared, 0)).replace(/[\p{L}\p{N}]*$/u, "");
  return (label) => (start.length > 12 && label.startsWith(start) ? `…${label.slice(start.length)}` : label);
}

/** Brings an explorer's list and texts up to date. */
export async function showPicked(explorer: HTMLElement): Promise<void> {
  const [items, picked] = [await itemsOf(explorer), (await pickedAround(explorer))!];
  const { value: search } = explorer.querySelector("input")!;
  const found = matching(items, search);
  const short = shortener(items);
  const listed = found.slice(0, MOST_OPTIONS);
  const options = [...(listed.includes(picked) ? [] : [picked]), ...listed].map(
    (each) => new Option(short(labelOf(each)), each.key, false, each === picked),
  );
  if (found.length > listed.length)
    options.push(
      Object.assign(new Option(`Search for the other ${whole(found.length - listed.length)}`), {
        disabled: true,
      }),
    );
  explorer.querySelector("select")!.replaceChildren(...options);
  const missing = explorer.querySelector<HTMLElement>(".missing")!;
  missing.textContent =
    found.length === 0
      ? `Nothing matches "${search}".`
      : items.includes(picked)
        ? ""
        : `This report does not have "${picked.key}".`;
  missing.hidden = missing.textContent === "";
  for (const span of explorer.querySelectorAll<HTMLElement>("[data-shows]"))
    span.textContent =
      span.dataset.shows === "label" ? labelOf(picked) : String(picked.item[span.dataset.shows!] ?? "");
}

export function listenTo(explorer: HTMLElement, onPick: () => void): void {
  const [input, select] = [explorer.querySelector("input")!, explorer.querySelector("select")!];
  function pick(key?: string): void {
    if (key !== undefined) hold(explorer.dataset.kind!, key);
    onPick();
  }
  select.addEventListener("change", () => pick(select.value));
  input.addEventListener("input", async () =>
    pick(input.value ? matching(await itemsOf(explorer), input.value)[0]?.key : undefined),
  );
}
