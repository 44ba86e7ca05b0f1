import { expect, test } from "vitest";
import { pipelineFile, tempFolder, tracecast, values } from "../support/tracecast.js";

test("the bundled sample runs from any folder, with both kinds of straggler, and is called synthetic", async () => {
  const cwd = tempFolder();
  const args = ["run", pipelineFile("sample"), "--select", "+jobs"];
  const { code, stdout, stderr } = await tracecast(args, { cwd });
  expect(code, stderr).toBe(0);
  expect(stdout).toContain("The input is synthetic");
  const sql = "SELECT bool_or(is_long_tail), bool_or(is_resource_hungry) FROM task_labels";
  expect(await values(`${cwd}/out`, sql)).toEqual([[true, true]]);
  expect(await tracecast([...args, "--quiet"], { cwd })).toEqual({ code: 0, stdout: "", stderr: "" });
});
