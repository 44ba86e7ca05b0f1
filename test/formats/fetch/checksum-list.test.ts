import { expect, test } from "vitest";
import { parseChecksumList } from "../../../src/files/checksum-list.js";

const DIGEST = "ab".repeat(32);

test.each([
  ["binary mode", `${DIGEST} *t/a b.gz\n`],
  ["text mode", `${DIGEST}  t/a b.gz`],
  ["a leading dot", `${DIGEST}  ./t/a b.gz\n`],
  ["Windows habits", `\uFEFF${DIGEST.toUpperCase()} *t\\a b.gz\r\n`],
  ["other lines around it", `# note\n\n${DIGEST} *t/a b.gz\nabab *short\n`],
])("reads an entry with %s", (_, text) => {
  expect([...parseChecksumList(text)]).toEqual([["t/a b.gz", DIGEST]]);
});

test.each(["..", "../a", "t/../../a", "/a", "..\\a", "C:\\a"])("leaves out %s", (path) => {
  expect(parseChecksumList(`${DIGEST} *${path}\n`).size).toBe(0);
});
