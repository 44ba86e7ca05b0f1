import { formatOf } from "#dist/formats/list.js";
import { runLoaded } from "#dist/pipeline/run-pipeline.js";
import { settingsSchema } from "#dist/pipeline/settings.js";
import { stagesOf } from "#dist/pipeline/stages.js";
import { inThisThread, tempFolder, values } from "./tracecast.js";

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

/** Each machine's last capacity of CPU and of memory. */
export const capacities = (out: string) =>
  values(
    out,
    `SELECT machine_id, arg_max(capacity, from_us) FILTER (metric = 'cpu'), arg_max(capacity, from_us) FILTER (metric = 'memory')
     FROM machine_sizes GROUP BY 1 ORDER BY 1`,
  );
