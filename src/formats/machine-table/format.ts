import { z } from "zod";
import { headLines } from "../../files/file-head.js";
import { type FoundFile, unrotated } from "../../files/find-files.js";
import { METRICS } from "../../machines/settings.js";
import type { Stage } from "../../runner/stage.js";
import { name } from "../../setting-types.js";
import { queriesIn } from "../../tables/query.js";
import type { Format, Input } from "../format.js";
import { checkMapping, SERIES_SETTINGS, tableFiles, tableReader } from "../reading/layout.js";
import { isHeaderOf } from "../reading/match-columns.js";
import { folderStage, INGEST, type Reader, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { USAGE_AUDIT, USAGE_TABLES } from "../usage-samples.js";
import { type Named, nameFiles } from "./file-names.js";
import { byLines, byTable, isSadf } from "./guess.js";
import { LAYOUTS, NO_INVENTORY } from "./layouts.js";

const sql = queriesIn("formats/machine-table");
const files = tableFiles("a .csv or .parquet file of machine_id, ts, cpu, or a Prometheus reply in .json");
const STAGE = { name: "ingest_machine_table", kind: ROW_KINDS.usage, files };
const TABLES = [
  reading.macros("clock"),
  sql.temporary("summed_rows"),
  sql.warning("warnings"),
  sql.view("placed_sums"),
  ...USAGE_TABLES,
  sql.table("file_inventory"),
];
const PROMETHEUS = [
  reading.macros("read_fields"),
  sql.macros("prometheus/layout"),
  sql.refusal("prometheus/refusals"),
  sql.temporary("prometheus/read", "parsed_rows"),
  sql.view("prometheus/inventory_rows"),
  sql.notice("prometheus/notices"),
  ...TABLES,
];
const SADF = [
  reading.macros("read_fields"),
  reading.temporary("read_lines", "lines"),
  sql.temporary("sadf/read", "parsed_rows"),
  sql.refusal("sadf/refusals"),
  NO_INVENTORY,
  ...TABLES,
];
/** Labels that say where a series is from, so that one instance's name may occur under several. */
const PLACE_LABELS = /"(cluster|datacenter|dc|region|zone|site|env|environment|namespace)"\s*:\s*"([^"]*)"/g;

const isReply = ({ name }: FoundFile): boolean => /\.json$/i.test(unrotated(name));

/** Those in which the first series of some replies differ. */
function differingPlaces(all: FoundFile[]): string[] {
  const labels = all.filter(isReply).flatMap(({ path }) => {
    const first = /"metric"\s*:\s*\{[^}]*/.exec(headLines(path).join(""))?.[0] ?? "";
    return [...first.matchAll(PLACE_LABELS)];
  });
  const differs = ([, key, value]: string[]): boolean =>
    labels.some((other) => other[1] === key && other[2] !== value);
  return [...new Set(labels.filter(differs).map(([, key]) => key!))].sort();
}

function stages(input: Input): Stage[] {
  const { source } = input.settings;
  let [named, places, areSadf]: [Map<string, Named>?, string[]?, boolean?] = [];

  function readerOf(file: FoundFile, all: FoundFile[]): Reader {
    named ??= nameFiles(
      all.map((each) => each.name),
      source.machine_pattern as string | undefined,
    );
    const variables = {
      ...named.get(file.name)!,
      ...(source.metric ? { metric: String(source.metric), is_metric_unclear: false } : {}),
    };
    if (isReply(file)) {
      places ??= differingPlaces(all);
      return {
        task: INGEST,
        queries: PROMETHEUS,
        settings: { opened_as: "document", ...variables, place_labels: places },
      };
    }
    // The files of one source are alike, and opening thousands would slow a run with nothing to do.
    areSadf ??= isSadf(headLines(file.path));
    if (areSadf) return { task: INGEST, queries: SADF, settings: { opened_as: "lines" } };
    return tableReader("machine-table", Object.values(LAYOUTS), TABLES, source, variables);
  }
  return [{ ...folderStage(STAGE, input, readerOf), audit: USAGE_AUDIT }];
}

const isPattern = (text: string): boolean => {
  try {
    return Boolean(new RegExp(text));
  } catch {
    return false;
  }
};

/** A user's tables of machines, `sadf`'s, and saved Prometheus queries. */
export const machineTable: Format = {
  name: "machine-table",
  settings: {
    ...SERIES_SETTINGS,
    metric: z.enum(METRICS),
    machine_labels: z.array(name).min(1),
    machine_pattern: name.refine(isPattern, "expected a regular expression, such as '(.*)\\.csv'"),
  },
  checkColumns: (given) => checkMapping(LAYOUTS.long, given),
  stages,
  usage: { ingest: STAGE.name },
  init: {
    byLines,
    byTable,
    isHeader: (line) => Object.values(LAYOUTS).some((layout) => isHeaderOf(layout, line)),
    files,
    pipeline: "machines",
  },
};
