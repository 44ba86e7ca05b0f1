// What the path of a file of machine usage says, where its content does not.

import { sep } from "node:path";
import { plainName } from "../reading/match-columns.js";

const METRIC_WORDS = new Map([
  ["cpu", "cpu"],
  ["mem", "memory"],
  ["memory", "memory"],
  ["disk", "disk"],
]);

/** Its name, then its folders outward. Host names have dots, so only known endings are taken off. */
function placesOf(path: string): string[] {
  return path
    .replace(/(\.(csv|tsv|txt|parquet|pq|json|jsonl|ndjson))?(\.gz)?$/i, "")
    .split(sep)
    .reverse();
}

/** The machine of a file that holds one: `web` for web.csv, web/cpu.csv and machine_id=web/data_0.parquet. */
export function machineNameOf(path: string): string {
  const places = placesOf(path);
  const partition = places.map((place) => /^machine_id=(.+)/i.exec(place)?.[1]).find(Boolean);
  return partition ?? places.find((place) => !METRIC_WORDS.has(place.toLowerCase())) ?? places[0]!;
}

/**
 * The metric of each file that holds one: the one that its name or a folder's has a word for, or else CPU.
 * Where all are of one metric they count as CPU, which is the one that a fleet needs.
 */
export function metricsOf(paths: string[]): Map<string, string> {
  const metrics = paths.map((path) => {
    const words = placesOf(path).flatMap((place) => plainName(place).split("_"));
    return words.map((word) => METRIC_WORDS.get(word)).find(Boolean) ?? "cpu";
  });
  const differ = new Set(metrics).size > 1;
  return new Map(paths.map((path, index) => [path, differ ? metrics[index]! : "cpu"]));
}
