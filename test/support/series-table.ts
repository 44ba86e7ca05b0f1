import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { normal, seededRandom } from "../../src/random.js";
import { tempFolder } from "./tracecast.js";

/** A Monday. */
export const START_MS = Date.parse("2024-01-01T00:00Z");
export const hourText = (hour) => new Date(START_MS + hour * 3_600_000).toISOString();

export function noisyCycle(length, seed = 1) {
  const random = seededRandom(seed);
  return Array.from(
    { length },
    (_, hour) => 100 + 40 * Math.sin((2 * Math.PI * hour) / 24) + 4 * normal(random),
  );
}

/** Rows of an hourly series. An undefined value has no row. */
export const hourlyRows = (id, values) =>
  values.flatMap((y, hour) => (y === undefined ? [] : [[id, hourText(hour), y]]));

export function writeText(text, name = "series.csv") {
  const path = join(tempFolder(), name);
  writeFileSync(path, text);
  return path;
}

export const writeSeries = (rows) =>
  writeText(`unique_id,ds,y\n${rows.map((row) => `${row.join(",")}\n`).join("")}`);
