import { readdirSync } from "node:fs";
import { join } from "node:path";
import { formatOf } from "#dist/formats/list.js";
import { runLoaded } from "#dist/pipeline/run-pipeline.js";
import { settingsSchema } from "#dist/pipeline/settings.js";
import { stagesOf } from "#dist/pipeline/stages.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { inThisThread, tempFolder } from "./tracecast.js";

/** Runs the stages up to `machine_usage` in this process, which spares each case the command line's start. */
export async function readMachines(format: string, source: string, sections = {}, out = tempFolder()) {
  const settings = settingsSchema.parse({ source: { format }, ...sections });
  const pipeline = { settings, format: formatOf(settings.source), source, out };
  const notices: string[] = [];
  await runLoaded(pipeline, await stagesOf(pipeline), {
    select: ["+machine_usage"],
    executor: inThisThread,
    observer: { onStage: (stage) => notices.push(...stage.notices) },
  });
  return { out, notices };
}

/** The rows of `machine_capacities`, which is kept with the finished units and not published. */
export async function capacities(out: string) {
  const files = readdirSync(out, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith("machine_capacities.parquet"))
    .map((name) => join(out, name));
  const found = await withDatabase({ views: { kept: files } }, (db) => readRows<object>(db, "FROM kept"));
  return found.map(Object.values);
}
