// Runs a pipeline on a small file system, fills that at one point after another, and prints what came of each run.

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "#dist/package-root.js";
import { runPipeline } from "#dist/pipeline/run-pipeline.js";
import { readRows, withDatabase } from "#dist/tables/database.js";
import { publishedTables } from "#dist/tables/published.js";

const [disk, elsewhere] = process.argv.slice(2);
const [out, filler, source] = [join(disk, "out"), join(disk, "filler"), join(elsewhere, "usage.csv")];

async function night(filledAt, value) {
  writeFileSync(source, `machine_id,ts,cpu\na,2024-01-01,${value}\n`);
  const reach = (point) => {
    try {
      if (point === filledAt) writeFileSync(filler, Buffer.alloc(5e6));
    } catch (error) {
      if (error.code !== "ENOSPC") throw error;
    }
  };
  reach("start");
  const outcome = await runPipeline(packagePath("pipelines", "machines.yaml"), {
    source,
    out,
    select: ["+machine_usage"],
    set: ["limits.min_free_mb=0"],
    observer: { onProgress: reach, onStage: ({ name }) => name === "misfits" && reach("publishing") },
  }).then(
    ({ record }) => ({ unitsRun: record.stages[0].units_run }),
    ({ exitCode, message }) => ({ exitCode, message }),
  );
  rmSync(filler, { force: true });
  const [row] = await withDatabase({ views: publishedTables(out) }, (db) =>
    readRows(db, "SELECT cpu FROM machine_usage"),
  );
  return { filledAt, ...outcome, ...row };
}

const nights = [await night("never", 1)];
for (const point of ["start", "ingest_machine_table", "machine_usage", "publishing", "never"]) {
  nights.push(await night(point, 2));
}
console.log(JSON.stringify(nights));
