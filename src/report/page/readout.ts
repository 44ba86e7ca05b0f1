// What a chart says of the place that is pointed at, tapped, or reached with the arrow keys.

import { pixelOf, type View, valueAt } from "./vega.js";

export interface Stop {
  /** On a continuous x axis. */
  x?: number;
  lines(): string[];
}

export interface Readout {
  /** Takes keys and the pointer. The chart is drawn into `canvas`. */
  frame: HTMLElement;
  canvas: HTMLElement;
  /** Where there is no `x`, a mark's datum has the place of its stop as `stop`. */
  follow(view: View, stops: Stop[]): void;
  /** The stop that shows. */
  current(): Stop | undefined;
}

export function readoutIn(box: HTMLElement, hint: string): Readout {
  box.insertAdjacentHTML(
    "beforeend",
    '<div class="frame" tabindex="0" role="group"><div class="canvas" aria-hidden="true"></div><div class="cursor" hidden></div><div class="tooltip" role="status"></div></div>',
  );
  const frame = box.querySelector<HTMLElement>(".frame")!;
  const [canvas, cursor, tooltip] = frame.children as unknown as [HTMLElement, HTMLElement, HTMLElement];
  let [view, stops, at]: [View | undefined, Stop[], number] = [undefined, [], -1];

  function show(place: number, pointer = 0): void {
    at = place;
    const stop = stops[place];
    const pixel = stop?.x === undefined ? pointer : pixelOf(view!, stop.x);
    cursor.hidden = stop?.x === undefined;
    cursor.style.left = `${pixel}px`;
    tooltip.textContent = stop?.lines().join("\n") ?? "";
    const beside = pixel > frame.clientWidth / 2 ? pixel - tooltip.offsetWidth - 12 : pixel + 12;
    tooltip.style.left = `${Math.max(0, Math.min(beside, frame.clientWidth - tooltip.offsetWidth))}px`;
  }

  const pixelIn = (event: Event): number =>
    (event as PointerEvent).clientX - frame.getBoundingClientRect().left;
  function point(event: PointerEvent): void {
    if (stops[0]?.x === undefined) return;
    const x = valueAt(view!, pixelIn(event));
    show(
      stops.reduce(
        (best, stop, place) => (Math.abs(stop.x! - x) < Math.abs(stops[best]!.x! - x) ? place : best),
        0,
      ),
    );
  }
  frame.addEventListener("pointermove", point);
  frame.addEventListener("pointerdown", point);
  // A finger leaves as it lifts, and what it tapped should stay.
  frame.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && show(-1));
  frame.addEventListener("blur", () => show(-1));
  frame.addEventListener("focus", () => at < 0 && frame.matches(":focus-visible") && show(0));
  frame.addEventListener("keydown", (event) => {
    const jump = Math.ceil(stops.length / 10);
    const place = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      PageUp: at - jump,
      PageDown: at + jump,
      Home: 0,
      End: stops.length - 1,
    }[event.key];
    if (event.key === "Escape") show(-1);
    if (place === undefined) return;
    event.preventDefault();
    show(Math.max(0, Math.min(place, stops.length - 1)));
  });

  return {
    frame,
    canvas,
    current: () => stops[at],
    follow(drawn, given) {
      [view, stops] = [drawn, given];
      frame.ariaLabel = `Chart: ${box.closest("figure")!.querySelector("h3")!.textContent}. ${hint}`;
      show(-1);
      for (const type of stops[0]?.x === undefined ? ["pointerover", "pointerdown"] : [])
        drawn.addEventListener(
          type,
          (event, item) => typeof item?.datum?.stop === "number" && show(item.datum.stop, pixelIn(event)),
        );
    },
  };
}
