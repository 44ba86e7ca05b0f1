import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task } from "../runner/unit.js";
import { withDatabase } from "../tables/database.js";
import type { ReportFacts } from "./context.js";
import { renderReport } from "./report.js";

export const perform: Task = ({ unit, inputs, folder, earlier = [], threads, memoryMb, scratch }) =>
  withDatabase(
    { views: inputs, variables: { time_zone: unit.settings.time_zone }, threads, memoryMb, scratch },
    async (db) => {
      const stages = earlier.map((stage) => ({
        ...stage,
        elapsedMs: stage.reasons.length > 0 ? stage.elapsedMs : null,
      }));
      await writeFile(
        join(folder, "report.html"),
        await renderReport(db, Object.keys(inputs), unit.settings as ReportFacts, stages),
      );
      return {};
    },
  );
