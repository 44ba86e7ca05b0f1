// Charts that are not over time. Their layers come ready from the report's parts.

import { groupBy } from "../../group-by.js";
import { textOf } from "../cells.js";
import type { Field, PlotSpec, Row } from "../packed.js";
import { ZONE } from "./data.js";
import { readoutIn, type Stop } from "./readout.js";
import { draw } from "./vega.js";

const said = (row: Row, fields: Field[]): string[] =>
  fields
    .filter(({ column }) => row[column] !== null)
    .map((field) => `${field.heading}: ${textOf(row[field.column], field, ZONE)}`);

function stopsOf(rows: Row[], { along, fields }: PlotSpec): Stop[] {
  if (!along) return rows.map((row) => ({ lines: () => said(row, fields) }));
  return [...groupBy(rows, (row) => Number(row[along]))]
    .sort(([a], [b]) => a - b)
    .map(([x, same]) => ({
      x,
      lines: () => [
        ...said(same[0]!, fields.slice(0, 1)),
        ...same.map((row) => said(row, fields.slice(1)).join(", ")),
      ],
    }));
}

export function plotIn(box: HTMLElement): (spec: PlotSpec, rows: Row[]) => Promise<boolean> {
  const readout = readoutIn(box, "The arrow keys read its values.");
  return async (spec, rows) => {
    if (rows.length === 0) return false;
    const height = spec.rowHeight ? spec.rowHeight * rows.length : (spec.height ?? 240);
    const values = rows.map((row, stop) => ({ ...row, stop }));
    readout.follow(
      await draw(readout.canvas, { height, layer: spec.layer, data: { values } }),
      stopsOf(rows, spec),
    );
    return true;
  };
}
