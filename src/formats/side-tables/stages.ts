// The tables that a user brings beside the source: events, an inventory of machines, and someone else's forecasts.

import { statSync } from "node:fs";
import { basename } from "node:path";
import { TracecastError } from "../../errors.js";
import type { Stage } from "../../runner/stage.js";
import { queriesIn } from "../../tables/query.js";
import { tableReader } from "../reading/layout.js";
import type { SourceSettings } from "../settings.js";
import { reading } from "../source-stage.js";
import { SIDE_TABLES } from "./layouts.js";

const sql = queriesIn("formats/side-tables");
/** They describe the source's file alone. Its date format is tried here too. */
const UNSET = Object.fromEntries(["time_unit", "origin", "decimal"].map((key) => [`source.${key}`, null]));

export function sideTableStages({
  events,
  outside,
  inventory,
}: Partial<Record<"events" | "outside" | "inventory", string>>): Stage[] {
  return [
    ...(inventory ? [stageOf("listed_machines", "machines.inventory", inventory)] : []),
    ...(events ? [stageOf("listed_events", "forecast.events", events)] : []),
    ...(outside ? [stageOf("outside_forecasts", "forecast.outside", outside)] : []),
  ];
}

function stageOf(name: keyof typeof SIDE_TABLES, setting: string, file: string): Stage {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new TracecastError("input", `${setting} names ${file}, which is no file.`);
  const variables = { ...UNSET, stage: name, stem: "", source_name: basename(file) };
  const written = [reading.read("read_unparsed"), sql.table(name)];
  const reader = tableReader("side-tables", [SIDE_TABLES[name]], written, {} as SourceSettings, variables);
  return {
    name,
    needs: [],
    queries: reader.queries,
    isTable: false,
    plan: () => [{ key: name, source: file, ...reader, limits: { unpacked_gb: 20, max_reject_share: 0 } }],
  };
}
