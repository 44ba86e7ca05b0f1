import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Task } from "../runner/unit.js";
import { withUnitDatabase } from "../stages/run-queries.js";
import { openContext, type ReportFacts } from "./context.js";
import { renderReport } from "./report.js";

/** The first stage that is about models, not about the input. */
const MODEL_STAGE = /^(train_\w+|machine_models)$/;

export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { unit, inputs, folder, earlier = [] } = assignment;
    const firstModel = earlier.findIndex(({ name }) => MODEL_STAGE.test(name));
    const stages = earlier.map((stage, index) => ({
      ...stage,
      elapsedMs: stage.reasons.length > 0 ? stage.elapsedMs : null,
      isInput: firstModel < 0 || index < firstModel,
    }));
    const context = await openContext(db, Object.keys(inputs), unit.settings as unknown as ReportFacts);
    await writeFile(join(folder, "report.html"), await renderReport(context, stages, new Date()));
    return {};
  });
