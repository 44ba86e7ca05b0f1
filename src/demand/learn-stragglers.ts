import { type Example, fitLogistic, probabilityOf } from "../models/logistic.js";
import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { readRows, readSql, setVariables } from "../tables/database.js";
import { fileOf } from "../tables/query.js";

/** Against the examples' weights, which add up to `WEIGHT`. */
const RIDGE = 1;
const WEIGHT = 1000;
/** The lead in F1 that the learned model needs, since a few jobs decide the comparison. */
const MARGIN = 0.05;

function f1Of(examples: Example[], coefficients: number[], threshold: number): number | null {
  let [hits, all] = [0, 0];
  for (const example of examples) {
    const warns = Number(probabilityOf(example, coefficients) >= threshold);
    hits += example.weight * warns * example.outcome;
    all += example.weight * (warns + example.outcome);
  }
  return all > 0 ? (2 * hits) / all : null;
}

/** Learns from one time's ended jobs, and keeps the plain rule unless that did better on the latest of them. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    await runQueries(db, assignment, queries.slice(0, -1));
    const examples = await readRows<Example & { is_held_out: boolean }>(
      db,
      readSql(db, fileOf(queries, "read_examples")),
    );
    const ridge = (RIDGE * examples.reduce((sum, { weight }) => sum + weight, 0)) / WEIGHT;
    const [earlier, later] = [false, true].map((side) =>
      examples.filter((each) => each.is_held_out === side),
    );
    const [rule_f1, learned_f1] = [[], fitLogistic(earlier!, ridge)].map((coefficients) =>
      f1Of(later!, coefficients, settings.min_probability as number),
    );
    const is_learned = (learned_f1 ?? 0) >= (rule_f1 ?? 1) + MARGIN;
    const coefficients = is_learned ? fitLogistic(examples, ridge) : null;
    await setVariables(db, { is_learned, rule_f1, learned_f1, coefficients });
    return runQueries(db, assignment, queries.slice(-1));
  });
