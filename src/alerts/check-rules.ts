import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { readRows, readSql, setVariables } from "../tables/database.js";
import { fileOf } from "../tables/query.js";

/** Runs the rules. Whether the input is stale depends on the clock, so that is the verdict of the stage `freshness`. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { unit, inputs, earlier = [] } = assignment;
    const freshness = earlier.find(({ name, wasLeftOut }) => name === "freshness" && !wasLeftOut);
    const knowsAge =
      freshness !== undefined || (unit.settings.freshness as { warn_h?: number }).warn_h === undefined;
    const own = inputs.user_findings
      ? await readRows<{ rule: string }>(db, readSql(db, fileOf(unit.queries, "read_users_rules")))
      : [];
    await setVariables(db, {
      stale: freshness?.warnings[0] ?? null,
      checked: [
        ...(unit.settings.checkable as string[]).filter((rule) => rule !== "stale_input" || knowsAge),
        ...own.map(({ rule }) => rule),
      ],
    });
    return runQueries(db, assignment);
  });
