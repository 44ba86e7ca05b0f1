// Runs in the reader's browser. It draws each chart and table once it is unfolded, and again when its pick changes.

import { heldNames, hold } from "./address.js";
import { dataOf } from "./data.js";
import { listenTo, type Picked, pickedAround, showPicked } from "./explorers.js";
import { plotIn } from "./plots.js";
import { tableIn } from "./tables.js";
import { timeChartIn } from "./time-charts.js";

const HOUR_MS = 3_600_000;
/** A nightly report that is older has missed a run. */
const STALE_H = 36;

/** Says whether there is anything to show for the pick. */
type Show = (picked?: Picked) => Promise<boolean>;

const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];
const isUnfolded = (element: Element): boolean => !element.closest("details:not([open])");

function chartIn(box: HTMLElement): Show {
  const { time, plot } = box.dataset;
  // Its place may differ in the next night's report.
  const words = box.parentElement!.querySelector("h3")!.textContent!.toLowerCase().match(/\w+/g)!.slice(0, 4);
  const draw = time ? timeChartIn(box, ["zoom", ...words].join("-")) : plotIn(box);
  return async (picked) => {
    const filled = (_: string, value: unknown): unknown =>
      typeof value === "string"
        ? value.replace(/\{(unit|step)\}/g, (_, column) => String(picked?.item[column]))
        : value;
    const spec = JSON.parse((time ?? plot)!, filled);
    const data = await dataOf(spec.data);
    box.parentElement!.querySelector("code")!.textContent = data.sql(picked?.key);
    return draw(spec, data.rows(data.kind && picked?.key));
  };
}

const widgets = all(".chart, .table").map((box) => ({
  box,
  show: box.dataset.table ? tableIn(box) : chartIn(box),
  shownFor: "",
}));

async function update(): Promise<void> {
  // As in a frame that is not shown yet.
  if (innerWidth < 100) return;
  for (const explorer of all(".explorer").filter(isUnfolded)) await showPicked(explorer);
  for (const widget of widgets.filter(({ box }) => isUnfolded(box))) {
    const { box, show } = widget;
    const picked = await pickedAround(box);
    const state = JSON.stringify([picked?.key, box.dataset.table ? 0 : document.body.clientWidth]);
    if (state === widget.shownFor) continue;
    widget.shownFor = state;
    // It has to have its width to be drawn.
    box.parentElement!.hidden = false;
    box.parentElement!.hidden = !(await show(picked));
  }
}

let [updating, waiting] = [Promise.resolve(), 0];

/** One at a time. `aria-busy` is set until the last is done. */
function refresh(): Promise<void> {
  waiting++;
  document.body.ariaBusy = "true";
  updating = updating
    .then(update)
    .catch(reportError)
    .then(() => {
      if (--waiting === 0) document.body.ariaBusy = null;
    });
  return updating;
}

async function reveal(kind?: string): Promise<void> {
  const explorer = all(".explorer").find(({ dataset }) => dataset.kind === kind);
  explorer?.closest("details")?.setAttribute("open", "");
  await refresh();
  explorer?.scrollIntoView();
  explorer?.querySelector("select")?.focus({ preventScroll: true });
}

const followAddress = (): Promise<void> => reveal(heldNames().findLast((name) => !name.startsWith("zoom")));

for (const explorer of all(".explorer")) listenTo(explorer, refresh);
for (const part of all("details.part")) part.addEventListener("toggle", refresh);
// A link adds to what the address holds, where the browser would replace it.
document.addEventListener("click", (event) => {
  const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const { picks } = link.dataset;
  if (!picks) return document.getElementById(link.hash.slice(1))?.scrollIntoView();
  hold(picks, new URLSearchParams(link.hash.slice(1)).get(picks));
  for (const input of all(`.explorer[data-kind="${picks}"] .picker input`))
    (input as HTMLInputElement).value = "";
  void reveal(picks);
});
addEventListener("hashchange", () => {
  for (const widget of widgets) widget.shownFor = "";
  void followAddress();
});
addEventListener("resize", refresh);

const stale = document.querySelector<HTMLElement>(".stale")!;
stale.hidden = Date.now() - Number(stale.dataset.madeMs) < STALE_H * HOUR_MS;
void followAddress();
