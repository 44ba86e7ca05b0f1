import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { LOAD_TABLES } from "../support/load.js";
import { deliver, nightlyTrace, PART_TABLES, PARTS } from "../support/nightly-trace.js";
import { propertyRuns } from "../support/property-runs.js";
import { copyOf, inThisThread, runPipeline, tableDigests, tempFolder } from "../support/tracecast.js";

const OPTIONS = {
  select: ["+requests_hourly", "+machine_usage", ...LOAD_TABLES],
  set: { "limits.batch_rows": 400 },
};

/** Returns the output folder as a kill after that many units would leave it, with the last still in staging. */
async function runUntil(source, out, units) {
  let left;
  const perform = async (assignment) => {
    const outcome = await inThisThread.perform(assignment);
    if (--units > 0) return outcome;
    left = copyOf(out);
    throw new Error("killed");
  };
  await runPipeline("google-2011", source, { ...OPTIONS, out, executor: { ...inThisThread, perform } }).catch(
    (error) => {
      if (!left) throw error;
    },
  );
  return left ?? out;
}

test("any order of arrivals, changes, removals and kills ends in the tables of one clean run", {
  timeout: 60_000 * propertyRuns(2),
}, async () => {
  const editions = [nightlyTrace(0), nightlyTrace(1)];
  let { out } = await runPipeline("google-2011", editions[0], OPTIONS);
  const change = fc
    .record({
      table: fc.constantFrom(...PART_TABLES),
      part: fc.constantFrom(...PARTS),
      edition: fc.constantFrom(0, 1, "removed"),
    })
    // Without any task events there would be no tables to compare.
    .filter(({ table, part, edition }) => !(table === "task_events" && part === 2 && edition === "removed"));
  // Each night goes on from the one before.
  const source = copyOf(editions[0]);
  const changes = fc.array(change, { minLength: 2, maxLength: 5 });
  const killedAfter = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.constant(Infinity));

  await fc.assert(
    fc.asyncProperty(changes, killedAfter, change, async (changes, killedAfter, late) => {
      for (const { table, part, edition } of changes) deliver(source, table, part, editions[edition]);
      const [before, digests] = [out, tableDigests(out)];
      out = await runUntil(source, out, killedAfter);
      if (out !== before) expect(tableDigests(out)).toEqual(digests);
      deliver(source, late.table, late.part, editions[late.edition]);
      await runPipeline("google-2011", source, { ...OPTIONS, out });
      const clean = await runPipeline("google-2011", source, { ...OPTIONS, out: tempFolder() });
      expect(tableDigests(out)).toEqual(tableDigests(clean.out));
      expect(readdirSync(join(out, ".tracecast")).sort()).toEqual(
        readdirSync(join(clean.out, ".tracecast")).sort(),
      );
    }),
    { seed: 2011, numRuns: propertyRuns(2), endOnFailure: true },
  );
});
