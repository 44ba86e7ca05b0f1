// Charts over time, which zoom.

import { rounded } from "../../figures.js";
import { groupBy } from "../../group-by.js";
import { lengthText, textOf, timeText } from "../cells.js";
import { html } from "../html.js";
import type { Line, Row, TimeSpec } from "../packed.js";
import { held, hold } from "./address.js";
import { ZONE } from "./data.js";
import { readoutIn, type Stop } from "./readout.js";
import { gapsOf, having, type Span, timeLayers, wallMs } from "./time-layers.js";
import { draw, type View } from "./vega.js";

const NAMED_GAPS = 3;
const SHORTEST_S = 600;
const CONTROLS = `<div class="controls"><ul class="legend"></ul><span class="zoom"><span class="hint">Drag to zoom</span>
<button type="button" value="0.5" aria-label="Zoom in">+</button> <button type="button" value="2" aria-label="Zoom out">−</button> <button type="button" value="0">Reset</button></span></div>`;

function stopsOf({ axis, band }: TimeSpec, lines: Line[], rows: Row[], [from, until]: Span): Stop[] {
  const shown = rows.filter((row) => Number(row.until ?? row.time) >= from && Number(row.time) <= until);
  const middle = ({ time, until }: Row): number => (Number(time) + Number(until ?? time)) / 2;
  return [...groupBy(shown, middle)]
    .sort(([a], [b]) => a - b)
    .map(([at, same]) => ({
      x: wallMs(at),
      lines: () => [
        [same[0]!.time, same[0]!.until]
          .flatMap((time) => (typeof time === "number" ? timeText(time, ZONE) : []))
          .join(" to "),
        ...lines.flatMap((line) =>
          having(same, line.column).map((row) => `${line.heading}: ${textOf(row[line.column], line, ZONE)}`),
        ),
        ...(band
          ? having(same, "q10").map(
              ({ q10, q90 }) => `${band}: ${rounded(Number(q10))} to ${rounded(Number(q90))}`,
            )
          : []),
        ...(lines[0]!.as === "share" ? [] : [`in ${axis}`]),
      ],
    }));
}

function gapText(gaps: Span[]): string {
  const named = gaps
    .slice(-NAMED_GAPS)
    .map(([from, until]) => `${lengthText(until - from)} from ${timeText(from, ZONE)}`);
  return gaps.length === 0
    ? ""
    : `${gaps.length > 1 ? "Gaps" : "A gap"} without values, shaded: ${named.join("; ")}${gaps.length > NAMED_GAPS ? `; and ${gaps.length - NAMED_GAPS} earlier` : ""}.`;
}

function legendOf({ band }: TimeSpec, lines: Line[], rows: Row[]): string {
  const entries = [
    ...lines,
    ...(band && having(rows, "q10").length > 0
      ? [{ heading: band, colour: "var(--blue)", mark: "band" }]
      : []),
  ];
  return html`${entries.map(({ heading, colour, mark }) => html`<li><i class="${mark}" style="color: ${colour}"></i>${heading}</li>`)}`
    .markup;
}

/** `name` is that of its zoom in the address. */
export function timeChartIn(
  box: HTMLElement,
  name: string,
): (spec: TimeSpec, rows: Row[]) => Promise<boolean> {
  box.insertAdjacentHTML("beforeend", CONTROLS);
  const readout = readoutIn(box, "The arrow keys read its values, plus and minus zoom, and 0 resets.");
  const note = box.appendChild(Object.assign(document.createElement("p"), { className: "aside gaps" }));
  let [spec, rows, whole, span, view]: [TimeSpec?, Row[]?, Span?, Span?, View?] = [];

  async function show(): Promise<boolean> {
    const lines = spec!.lines.filter(({ column }) => having(rows!, column).length > 0);
    const timed = lines.filter(({ mark }) => mark !== "rule");
    const drawn = rows!.filter((row) => timed.some(({ column }) => row[column] !== null));
    if (drawn.length === 0) return false;
    const [first, last] = [
      Math.min(...drawn.map(({ time }) => Number(time))),
      Math.max(...drawn.map(({ time, until }) => Number(until ?? time))),
    ];
    whole = first < last ? [first, last] : [first - 43_200, last + 43_200];
    const [from = Number.NaN, until = Number.NaN] = held(name)?.split("_").map(Number) ?? [];
    span =
      from < whole[1] && until > whole[0] && from < until
        ? [Math.max(from, whole[0]), Math.min(until, whole[1])]
        : whole;
    const gaps = (lines[0]!.mark ?? "line") === "line" ? gapsOf(rows!, lines[0]!.column) : [];
    note.textContent = gapText(gaps);
    box.querySelector(".legend")!.innerHTML = legendOf(spec!, lines, rows!);
    view = await draw(readout.canvas, {
      height: spec!.height ?? 220,
      layer: timeLayers(spec!, lines, rows!, gaps, span),
    });
    readout.follow(view, stopsOf(spec!, timed, drawn, span));
    return true;
  }

  function zoomTo([from, until]: Span): void {
    const isWhole = from <= whole![0] && until >= whole![1];
    hold(name, isWhole ? null : `${Math.floor(from)}_${Math.ceil(Math.max(until, from + SHORTEST_S))}`);
    void show();
  }
  const instantOf = (wall: number): number => 2 * (wall / 1000) - wallMs(wall / 1000) / 1000;
  function zoomBy(factor: number): void {
    const [[from, until], x] = [span!, readout.current()?.x];
    const centre = x === undefined ? (from + until) / 2 : instantOf(x);
    zoomTo(factor === 0 ? whole! : [centre - factor * (centre - from), centre + factor * (until - centre)]);
  }

  for (const button of box.querySelectorAll("button"))
    button.addEventListener("click", () => zoomBy(Number(button.value)));
  readout.frame.addEventListener("keydown", (event) => {
    const factor = { "+": 0.5, "=": 0.5, "-": 2, "0": 0 }[event.key];
    if (factor !== undefined && !event.ctrlKey && !event.metaKey) zoomBy(factor);
  });
  readout.frame.addEventListener("dblclick", () => zoomBy(0));
  // A drag may end outside the chart.
  readout.frame.addEventListener("pointerdown", () =>
    addEventListener(
      "pointerup",
      () => {
        const [from, until] = ((view!.signal("zoom") as { x?: Date[] }).x ?? [])
          .map((wall) => instantOf(Number(wall)))
          .sort((a, b) => a - b);
        if (until! - from! > (span![1] - span![0]) / 100) zoomTo([from!, until!]);
      },
      { once: true },
    ),
  );
  return (given, own) => {
    [spec, rows] = [given, own];
    return show();
  };
}
