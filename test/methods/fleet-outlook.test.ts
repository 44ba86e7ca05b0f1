import { expect, test } from "vitest";
import { usageText } from "../support/fleet.js";
import { writeText } from "../support/series-table.js";
import { rows, runPipeline, values } from "../support/tracecast.js";

const HEADER = "machine_id,ts,cpu,cores,pool";

test("a growing group is filling, while the fleet has enough", async () => {
  const machines = {
    a: (hour, noise) => [0.4 + hour / 2400 + 0.01 * noise, 10, "growing"],
    b: (hour, noise) => [0.2 + 0.1 * Math.sin((hour * Math.PI) / 12) + 0.01 * noise, 200, "steady"],
  };
  const set = { "machines.bucket_s": 3600, "machines.group_by": "[pool]" };
  const { out } = await runPipeline("machines", writeText(usageText(machines, 24 * 28, HEADER)), {
    set,
    select: "+outlook",
  });
  const [whole, growing, steady] = await rows(
    out,
    "SELECT *, full_on - '2024-01-01'::DATE AS full_day FROM outlook",
  );
  expect(whole).toMatchObject({
    group_by: "all",
    installed: 210,
    status: "enough",
    held_mean: expect.closeTo(46.4, 0),
  });
  expect(steady).toMatchObject({
    group_name: "steady",
    status: "enough",
    utilisation: expect.closeTo(0.2, 2),
  });
  expect(steady.level_day).toSatisfy((level) => level > 60 && level < 72);
  // The week's mean reaches 85% on day 48.
  expect(growing).toMatchObject({
    group_name: "growing",
    status: "filling",
    full_day: expect.closeTo(48, -1),
  });
  expect((await values(out, "SELECT unique_id FROM series_index WHERE grain = 'hourly'")).flat()).toEqual([
    "cpu_used_hourly",
    "cpu_used_hourly/pool=growing",
    "cpu_used_hourly/pool=steady",
  ]);
});

test("a fleet with too few hours for a series still has its outlook", async () => {
  const source = writeText(usageText({ a: () => [0.9, 10, "x"] }, 5, HEADER));
  const { out } = await runPipeline("machines", source, { select: "+outlook" });
  expect(await rows(out, "FROM outlook")).toMatchObject([{ status: "full", held_mean: 9, level_day: null }]);
});
