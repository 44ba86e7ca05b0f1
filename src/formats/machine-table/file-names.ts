// What the paths of files of machine usage say, where their content does not.

import { sep } from "node:path";
import { unrotated } from "../../files/find-files.js";
import { plainName } from "../reading/match-columns.js";

const METRIC_WORDS = new Map([
  ["cpu", "cpu"],
  ["mem", "memory"],
  ["memory", "memory"],
  ["disk", "disk"],
]);
const DATE =
  /[-_. ]?(?<!\d)(19|20)\d\d([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])([T_ -]\d\d([-_:]?\d\d){0,2}Z?)?(?![\da-z])[-_. ]?/i;
/** Names of a file or folder that say what it holds or when, and not of which machine. */
const UNNAMED =
  /^((cpu|mem|memory|disk|usage|util|utili[sz]ation|load|data|metrics?|stats|export|samples|values|output|results?|sar|sadf)(_|$))*$|^(data|part|sar?)_?\d+(_|$)|^((19|20)\d\d(_\d\d?)?)$/;

export interface Named {
  /** The machine of a file that holds one. */
  stem: string;
  /** The metric of a file whose columns do not name it. */
  metric: string;
  /** The word for it may be part of that machine's name, as in mem-cache-01.csv. */
  is_metric_unclear: boolean;
}

/** Its name, then its folders outward. Host names have dots, so only known endings are taken off. */
function placesOf(path: string): string[] {
  return unrotated(path)
    .replace(/\.(csv|tsv|txt|parquet|pq|json|jsonl|ndjson)$/i, "")
    .split(sep)
    .reverse();
}

const undated = (place: string): string =>
  place.replace(DATE, (date, ...rest) => (rest.at(-2) === 0 || place.endsWith(date) ? "" : "-"));

/** `web` for web.csv, web-2026-03-04.csv, web/usage.csv and machine_id=web/data_0.parquet. */
function machineNameOf(path: string): string {
  const places = placesOf(path);
  const partition = places.map((place) => /^machine_id=(.+)/i.exec(place)?.[1]).find(Boolean);
  const names = places.map(undated);
  return partition ?? names.find((name) => !UNNAMED.test(plainName(name))) ?? (names[0] || "machine");
}

const metricIn = (place: string): string | undefined =>
  plainName(place)
    .split("_")
    .map((word) => METRIC_WORDS.get(word))
    .find(Boolean);

const withoutMetric = (name: string): string =>
  name.replace(/^(cpu|mem|memory|disk)[-_. ]|[-_. ](cpu|mem|memory|disk)(?=$|[-_. ])/i, "");

/** By path. `pattern` is the setting `source.machine_pattern`, whose groups make the name. */
export function nameFiles(paths: string[], pattern?: string): Map<string, Named> {
  const stems = paths.map(machineNameOf);
  // As in web_cpu.csv beside web_mem.csv.
  const metricsOf = new Map<string, Set<string>>();
  for (const stem of stems)
    metricsOf.set(
      withoutMetric(stem),
      (metricsOf.get(withoutMetric(stem)) ?? new Set()).add(metricIn(stem) ?? "cpu"),
    );
  return new Map(
    paths.map((path, index) => {
      const stem = stems[index]!;
      const isPaired = metricsOf.get(withoutMetric(stem))!.size > 1;
      const stated = placesOf(path)
        .filter((place) => UNNAMED.test(plainName(undated(place))))
        .map(metricIn)
        .find(Boolean);
      const metric = stated ?? placesOf(path).map(metricIn).find(Boolean) ?? "cpu";
      const matched = pattern === undefined ? undefined : new RegExp(pattern).exec(path);
      const own = matched && (matched.slice(1).filter(Boolean).join("/") || matched[0]);
      const is_metric_unclear = metric !== "cpu" && !stated && !isPaired && metricIn(stem) !== undefined;
      return [path, { stem: own || (isPaired ? withoutMetric(stem) : stem), metric, is_metric_unclear }];
    }),
  );
}
