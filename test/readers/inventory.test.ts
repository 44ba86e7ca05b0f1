import { expect, test } from "vitest";
import { usageText } from "../support/fleet.js";
import { writeText } from "../support/series-table.js";
import { runPipeline, values } from "../support/tracecast.js";

const PLAIN = usageText({ a: () => 0.5, b: () => 0.25 }, 30);
async function sizes(text, set = {}, name = "usage.csv") {
  const { out, stderr } = await runPipeline("machines", writeText(text, name), { set, select: "+misfits" });
  return {
    stderr,
    cpu: await values(out, "SELECT machine_id, capacity, size, unit FROM machine_sizes WHERE metric = 'cpu'"),
    groups: await values(out, "SELECT machine_id, group_name FROM machine_groups WHERE group_by <> 'all'"),
  };
}

test("columns give sizes, their changes and labels, and the inventory goes before them", async () => {
  const text = usageText(
    { a: (hour) => [0.5, hour < 26 ? 8 : 4, "x"], b: () => [0.5, 2, "x"] },
    30,
    "machine_id,ts,cpu,cores,Team",
  );
  const set = {
    "machines.group_by": "[team]",
    "machines.inventory": writeText("machine_id,cores,team\nb,6,y\n"),
  };
  expect(await sizes(text, set)).toMatchObject({
    cpu: [
      ["a", 1, 8, "cores"],
      ["a", 1, 4, "cores"],
      ["b", 1, 6, "cores"],
    ],
    groups: [
      ["a", "x"],
      ["b", "y"],
    ],
  });
});

test("usage in cores takes each machine's own capacity", async () => {
  const text = usageText({ a: () => [6, 8] }, 30, "machine_id,ts,cpu,cores");
  expect((await sizes(text)).stderr).toContain("size for cores and GiB");
  expect(await sizes(text, { "machines.capacity": "size" })).toMatchObject({
    cpu: [["a", 8, 8, "cores"]],
    stderr: expect.not.stringContaining("capacity"),
  });
});

test("fractions beside a column of capacities are not taken for idle machines", async () => {
  expect(
    (await sizes(usageText({ a: () => [0.9, 32] }, 30, "machine_id,ts,cpu,cpu_capacity"))).stderr,
  ).toContain("look like fractions");
});

test("a column that keeps changing is no size", async () => {
  expect(
    (await sizes(usageText({ a: (hour) => [0.5, 1 + hour] }, 30, "machine_id,ts,cpu,cores"))).cpu,
  ).toEqual([["a", 1, 1, "machines"]]);
});

test("a Bitbrains file has its VM's size", async () => {
  const header =
    "Timestamp [ms];\tCPU cores;\tCPU usage [%];\tMemory capacity provisioned [KB];\tMemory usage [KB]";
  const { out } = await runPipeline(
    "machines",
    writeText(`${header}\n1372629804;\t4;\t7.2;\t2097152.0;\t696253\n`, "7.csv"),
    {
      select: "+machine_sizes",
    },
  );
  expect(await values(out, "SELECT size, unit FROM machine_sizes WHERE metric <> 'disk'")).toEqual([
    [4, "cores"],
    [2, "GiB"],
  ]);
});

test("a Prometheus label makes groups", async () => {
  const result = ["a", "b"].map((instance) => ({
    metric: { instance, job: `of ${instance}` },
    values: [[1.7e9, "0.5"]],
  }));
  const reply = JSON.stringify({ status: "success", data: { resultType: "matrix", result } });
  expect((await sizes(reply, { "machines.group_by": "[job]" }, "cpu.json")).groups).toEqual([
    ["a", "of a"],
    ["b", "of b"],
  ]);
});

test.each([
  ["machine_id,cores\na,many\n", {}, "cores in data row 1"],
  ["machine_id,cores\na,4\na,8\n", {}, "describe one machine differently"],
  ["machine_id,cores\nc,4\n", {}, "names none of the input's machines"],
  ["machine_id,size\na,4\n", {}, "no row has cores"],
  ["machine_id,cores\na,4\n", { "machines.group_by": "[rack]" }, "no machine has such a column"],
])("the inventory %j is refused", (text, set, message) =>
  expect(sizes(PLAIN, { ...set, "machines.inventory": writeText(text) })).rejects.toMatchObject({
    exitCode: 3,
    message: expect.stringContaining(message),
  }),
);
