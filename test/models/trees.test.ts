import { expect, test } from "vitest";
import { backlogOf } from "../../src/models/backlog.js";
import { fitForest, predictForest } from "../../src/models/trees/boosting.js";
import { learnCarryOver, stateAt } from "../../src/models/trees/carry-over.js";
import { seededRandom } from "../../src/random.js";

const forestOf = (inputs, targets, settings) =>
  fitForest(Float64Array.from(inputs.flat()), Float64Array.from(targets), settings);

test("one whole step of one split gives each side its median, whatever its outliers", () => {
  const targets = [1, 2, 3, -1e6, 2, 10, 11, 12, 1e6, 11];
  const forest = forestOf(
    targets.map((_, row) => [7, row]),
    targets,
    { trees: 1, learningRate: 1, leaves: 2, leastRows: 1 },
  );
  expect([4.4, 4.6].map((input) => predictForest(forest, [7, input])[0])).toEqual([2, 11]);
});

test("it learns an interaction, and no leaf has fewer rows than allowed", () => {
  const random = seededRandom(1);
  const truth = ([a, b]) => (a > 0.3 && b > 0.6 ? 5 : a);
  const inputs = Array.from({ length: 2000 }, () => [random(), random(), random()]);
  const targets = inputs.map((row) => truth(row) + (random() < 0.1 ? 100 : 0));
  const forest = forestOf(inputs, targets, { trees: 100, learningRate: 0.1, leaves: 8, leastRows: 50 });
  const errors = Array.from({ length: 500 }, () => [random(), random(), random()]).map((row) =>
    Math.abs(predictForest(forest, row)[0] - truth(row)),
  );
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.15);

  const { splits, values } = forest.trees[0];
  const leafOf = (row) => predictForest({ base: 0, trees: [{ splits, values: [...values.keys()] }] }, row)[0];
  for (const leaf of values.keys())
    expect(inputs.filter((row) => leafOf(row) === leaf).length).toBeGreaterThanOrEqual(50);
});

// Every ten buckets a job of 8 starts, and runs for half of its limit of five.
const starts = Array.from({ length: 300 }, (_, job) => 10 * job);
const each = (value) => starts.map(() => value);
const backlog = backlogOf(false, {
  isRunning: each(1),
  since: starts,
  started: starts,
  ended: starts.map((start) => start + 2.5),
  limit: each(5),
  amount: each(8),
});

test("a backlog shows nothing that happened after its end", () => {
  const cohort = { isRunning: true, since: 10, started: 10, limit: 5, amount: 8 };
  function cohortsAt(known, time) {
    const cohorts = [];
    known.eachAt(time, (visited) => cohorts.push({ ...visited }));
    return cohorts;
  }
  expect(cohortsAt(backlog.until(20), 11)).toEqual([{ ...cohort, ended: 12.5 }]);
  expect(cohortsAt(backlog.until(11).until(20), 20)).toEqual([{ ...cohort, ended: Infinity }]);
});

test("what runs is expected to go on as its like did, and not to its limit", () => {
  const curves = learnCarryOver(backlog.until(2990), [...Array(2990).keys()], 2990, 6);
  const { running, withinLimit } = stateAt(backlog.until(2991), 2991, curves, 6);
  expect([...withinLimit]).toEqual([8, 8, 8, 8, 0, 0]);
  expect([...running.carried]).toEqual([8, 4, 0, 0, 0, 0].map((amount) => expect.closeTo(amount, 0)));
});
