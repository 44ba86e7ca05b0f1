import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { NO_MASK, readMask } from "../alerts/pseudonyms.js";
import type { Task } from "../runner/unit.js";
import { withUnitDatabase } from "../stages/run-queries.js";
import { openContext, type ReportFacts } from "./context.js";
import { renderReport } from "./report.js";

/** The first stage that is about models, not about the input. */
const MODEL_STAGE = /^(train_\w+|machine_models)$/;

export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { unit, inputs, folder, earlier = [] } = assignment;
    const mask = inputs.pseudonyms ? await readMask(db) : NO_MASK;
    const firstModel = earlier.findIndex(({ name }) => MODEL_STAGE.test(name));
    const stages = earlier.map((stage, index) => ({
      ...stage,
      notices: stage.notices.map(mask.text),
      warnings: stage.warnings.map(mask.text),
      elapsedMs: stage.reasons.length > 0 ? stage.elapsedMs : null,
      isInput: firstModel < 0 || index < firstModel,
    }));
    const context = await openContext(db, Object.keys(inputs), unit.settings as unknown as ReportFacts, mask);
    await writeFile(join(folder, "report.html"), await renderReport(context, stages, new Date()));
    return {};
  });
