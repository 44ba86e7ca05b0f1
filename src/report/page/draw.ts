// Runs in the reader's browser, inlined after Vega and Vega-Lite. It draws each chart at its box's width once it shows.

interface View {
  runAsync(): Promise<unknown>;
  finalize(): void;
}

declare const vega: { parse(spec: object): object; View: new (runtime: object, options: object) => View };
declare const vegaLite: { compile(spec: object, options: object): { spec: object } };

/** As chart.ts writes it. */
interface Packed {
  spec: object;
  columns: string[];
  rows: unknown[][];
}

const HOUR_MS = 3_600_000;
/** A nightly report that is older has missed a run. */
const STALE_H = 36;
const drawn = new Map<HTMLElement, { view: View; width: number }>();

function configFor(width: number): object {
  const text = {
    labelColor: "#57606a",
    titleColor: "#57606a",
    labelFontSize: 11,
    titleFontSize: 11,
    titleFontWeight: 500,
  };
  return {
    font: "system-ui, sans-serif",
    view: { stroke: null },
    axis: {
      ...text,
      gridColor: "#eaeef2",
      domainColor: "#afb8c1",
      tickColor: "#afb8c1",
      labelOverlap: true,
      labelSeparation: 8,
    },
    legend: {
      ...text,
      orient: "top",
      title: null,
      columns: Math.max(2, Math.floor(width / 140)),
      symbolOpacity: 1,
      gradientLength: 180,
    },
  };
}

function drawVisible(): void {
  for (const box of document.querySelectorAll<HTMLElement>(".chart")) {
    const width = box.clientWidth;
    if (width === 0 || drawn.get(box)?.width === width) continue;
    drawn.get(box)?.view.finalize();
    const { spec, columns, rows } = JSON.parse(box.nextElementSibling!.textContent!) as Packed;
    const values = rows.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
    const sized = {
      ...spec,
      data: { values },
      width,
      autosize: { type: "fit-x", contains: "padding" },
      padding: 4,
    };
    const view = new vega.View(vega.parse(vegaLite.compile(sized, { config: configFor(width) }).spec), {
      renderer: "svg",
      container: box,
    });
    drawn.set(box, { view, width });
    void view.runAsync();
  }
}

for (const select of document.querySelectorAll<HTMLSelectElement>(".choice > label > select")) {
  const show = (): void => {
    const options = select.closest(".choice")!.querySelectorAll<HTMLElement>(":scope > .option");
    for (const [index, option] of options.entries()) option.hidden = index !== select.selectedIndex;
    drawVisible();
  };
  select.addEventListener("change", show);
}

const stale = document.querySelector<HTMLElement>(".stale")!;
stale.hidden = Date.now() - Number(stale.dataset.madeMs) < STALE_H * HOUR_MS;
window.addEventListener("resize", drawVisible);
drawVisible();
