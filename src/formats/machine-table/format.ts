import { z } from "zod";
import type { Stage } from "../../runner/stage.js";
import { count, name } from "../../setting-types.js";
import { queriesIn } from "../../tables/query.js";
import type { Format, Input, Recognised } from "../format.js";
import { checkMapping, TABLE_SETTINGS, TABLE_TIME_ZONE, tableFiles, tableReader } from "../reading/layout.js";
import { guessColumns, isHeaderOf, missingFrom } from "../reading/match-columns.js";
import { folderStage, INGEST, reading } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { FILE_MACHINES } from "../usage-samples.js";
import { machineNameOf, metricsOf } from "./file-names.js";
import { chooseLayout, LAYOUTS } from "./layouts.js";

const sql = queriesIn("formats/machine-table");
const files = tableFiles("a .csv or .parquet file of machine_id, ts, cpu, or a Prometheus reply in .json");
const STAGE = { name: "ingest_machine_table", kind: ROW_KINDS.usage, files };
const TABLES = [sql.table("machine_parts"), FILE_MACHINES];
const PROMETHEUS = [
  reading.macros("read_fields"),
  sql.macros("prometheus/layout"),
  sql.refusal("prometheus/refusals"),
  sql.temporary("prometheus/read", "parsed_rows"),
  sql.notice("prometheus/notices"),
  ...TABLES,
];
const settings = [TABLE_TIME_ZONE];
const MACHINE_WORDS = {
  machine_id: /machine|host|node|instance|server|(^|_)vm/,
  ts: /time|date|^ts$/,
  cpu: /cpu|load/,
  memory: /mem/,
  disk: /disk/,
};

function stages(input: Input): Stage[] {
  let metrics: Map<string, string> | undefined;
  return [
    folderStage(STAGE, input, ({ name }, all) => {
      metrics ??= metricsOf(all.map((file) => file.name));
      const variables = { metric: metrics.get(name)!, file_machine: machineNameOf(name) };
      return /\.json(\.gz)?$/i.test(name)
        ? { task: INGEST, queries: PROMETHEUS, settings: { opened_as: "document", ...variables } }
        : tableReader("machine-table", Object.values(LAYOUTS), TABLES, input.settings.source, variables);
    }),
  ];
}

function byColumns(names: string[]): Recognised | undefined {
  const layout = chooseLayout(names);
  const { what } = layout;
  if (layout === LAYOUTS.wide) {
    const isData = names.some((name) => /^[\d.-]+$/.test(name)) && /^\d/.test(names[0]!);
    return isData ? undefined : { what, isGuess: true, settings };
  }
  if (missingFrom(layout, names).length === 0) return { what, settings };
  const columns = guessColumns(LAYOUTS.long, MACHINE_WORDS, names);
  return missingFrom(LAYOUTS.long, names, columns).length === 0
    ? { what, isGuess: true, columns, settings }
    : undefined;
}

/** A user's tables of machines, and saved Prometheus queries. */
export const machineTable: Format = {
  name: "machine-table",
  settings: {
    ...TABLE_SETTINGS,
    step_s: count(1e9),
    layout: z.enum(Object.keys(LAYOUTS)),
    machine_labels: z.array(name).min(1),
  },
  checkColumns: (given) => checkMapping(LAYOUTS.long, given),
  stages,
  usage: { ingest: STAGE.name },
  init: {
    byLines: (lines) =>
      /^\s*[[{].{0,200}"(metric|resultType)"\s*:/s.test(lines.slice(0, 20).join(""))
        ? { what: "a saved Prometheus range query", settings }
        : undefined,
    byColumns,
    isHeader: (line) => Object.values(LAYOUTS).some((layout) => isHeaderOf(layout, line)),
    files,
    pipeline: "machines",
  },
};
