// Draws a Vega-Lite chart at its box's width, with the two libraries that the page has inlined.

export interface View {
  runAsync(): Promise<unknown>;
  finalize(): void;
  scale(name: string): { (value: number): number; invert(pixel: number): number };
  origin(): [number, number];
  padding(): { left: number };
  signal(name: string): unknown;
  addEventListener(
    type: string,
    listener: (event: Event, item?: { datum?: Record<string, unknown> }) => void,
  ): void;
}

declare const vega: { parse(spec: object): object; View: new (runtime: object, options: object) => View };
declare const vegaLite: { compile(spec: object, options: object): { spec: object } };

const views = new WeakMap<HTMLElement, View>();

function configFor(width: number): object {
  const text = {
    labelColor: "var(--soft)",
    titleColor: "var(--soft)",
    labelFontSize: 11,
    titleFontSize: 11,
    titleFontWeight: 500,
  };
  return {
    font: "system-ui, sans-serif",
    background: null,
    // The readout speaks for the marks.
    aria: false,
    view: { stroke: null },
    axis: {
      ...text,
      gridColor: "var(--faint)",
      domainColor: "var(--rule)",
      tickColor: "var(--rule)",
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

export async function draw(box: HTMLElement, spec: object): Promise<View> {
  const width = box.clientWidth;
  const sized = { ...spec, width, autosize: { type: "fit-x", contains: "padding" }, padding: 4 };
  views.get(box)?.finalize();
  const view = new vega.View(vega.parse(vegaLite.compile(sized, { config: configFor(width) }).spec), {
    renderer: "svg",
    container: box,
  });
  views.set(box, view);
  await view.runAsync();
  return view;
}

/** Where a value of the x axis lies in the box, and the reverse. */
export const pixelOf = (view: View, x: number): number =>
  view.origin()[0] + view.padding().left + view.scale("x")(x);
export const valueAt = (view: View, pixel: number): number =>
  Number(view.scale("x").invert(pixel - view.origin()[0] - view.padding().left));
