// The WebAssembly reader of task_usage against DuckDB's CSV reader, which defines the right answer.

import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { loadNumbers } from "#dist/formats/google-2011/load-numbers.js";
import { readRows, readSql, withDatabase } from "#dist/tables/database.js";
import { seededRandom } from "../../src/random.js";
import { partPath, usage, writeTrace } from "../support/google-trace.js";
import { writeText } from "../support/series-table.js";
import { inThisThread, pipelineFile, tempFolder } from "../support/tracecast.js";
import { unitsOf } from "../support/units.js";

const [START, JOB, TASK, MACHINE, CPU, MEMORY, UNUSED, DISK, AGGREGATION] = [0, 2, 3, 4, 5, 6, 7, 11, 18];
const line = (fields = {}) => Object.assign(usage(700, 1000, 1, 0, 0.25).text.split(","), fields).join(",");
/** One odd row among plain ones. */
const around = (text) => `${line()}\n${text}\n${line({ [TASK]: 1 })}\n`;

/** What both readers make of a part, and whether the kernel kept it to itself. */
async function readBoth(text) {
  const source = writeTrace([usage(700, 1000, 1, 0, 0.25)]);
  writeFileSync(partPath(source, "task_usage", 0), gzipSync(Buffer.from(text, "latin1")));
  const [unit] = await unitsOf(pipelineFile("google-2011"), "ingest_task_usage", {
    source,
    set: ["source.max_reject_share=0.5"],
  });

  async function read(task) {
    const [folder, scratch] = [tempFolder(), tempFolder()];
    // DuckDB's path unpacks to this file, and removes it.
    const marker = join(scratch, "raw");
    writeFileSync(marker, "");
    const { sourceDigest, rows } = await inThisThread.perform({
      unit: { ...unit, task },
      inputs: {},
      folder,
      scratch,
      threads: 1,
    });
    const each = readdirSync(folder).map(
      (name) => `(SELECT list(t) FROM '${join(folder, name)}' t) AS "${name}"`,
    );
    const [tables] = await withDatabase({}, (db) => readRows(db, `SELECT ${each.join(", ")}`));
    return { result: { sourceDigest, rows, tables }, isKernel: existsSync(marker) };
  }
  return { fast: await read(unit.task), plain: await read("formats/reading/ingest.js") };
}

test.each([
  [
    "empty fields",
    around(
      [JOB, TASK, MACHINE, CPU, MEMORY, UNUSED, DISK, AGGREGATION]
        .map((field) => line({ [field]: "" }))
        .join("\n"),
    ),
  ],
  ["text in a field that nothing uses", around(line({ [UNUSED]: "n/a" }))],
  ["CRLF", around(line()).replaceAll("\n", "\r\n")],
  ["no last line end", around(line()).trimEnd()],
  ["no rows", ""],
  [
    "rows past a vector and a piece of text",
    Array.from(
      { length: 20_000 },
      (_, row) => `${line({ [TASK]: row % 50, [CPU]: row % 7 ? row / 1e5 : "" })}\n`,
    ).join(""),
  ],
])("the kernel reads %s as DuckDB does", async (_, text) => {
  const { fast, plain } = await readBoth(text);
  expect(fast.result).toEqual(plain.result);
  expect([fast.isKernel, plain.isKernel]).toEqual([true, false]);
});

test.each([
  ["19 columns", around(line()).replaceAll(",0\n", "\n"), 0],
  ["a byte-order mark", `\xef\xbb\xbf${around(line())}`, 0],
  ["a blank line", around(""), 0],
  ["a short row", around(line().slice(0, -4)), 1],
  ["a long row", around(`${line()},1`), 1],
  ["text for a number", around(line({ [CPU]: "high" })), 1],
  ["an empty time", around(line({ [START]: "" })), 1],
  ["a usage out of range", around(line({ [MEMORY]: 2_000_000 })), 1],
  ["bytes that are no text in a field that nothing uses", around(line({ [UNUSED]: "\xff" })), 0],
])("a part with %s gives the same tables either way", async (_, text, rejects) => {
  const { fast, plain } = await readBoth(text);
  expect(fast.result).toEqual(plain.result);
  expect(fast.result.rows.file_rejects).toBe(rejects);
});

/** Whether the kernel takes these lines. If it does, every value has to be DuckDB's to the bit. */
function takes(lines) {
  const path = writeText(`${lines.join("\n")}\n`);
  const variables = { path, first_row_fields: 20, most_errors: 10 };
  return withDatabase({ variables, threads: 1 }, async (db) => {
    await db.run(`CREATE VIEW parsed AS\n${readSql(db, "formats/google-2011/task_usage/read_numbers.sql")}`);
    const declared = await db.run("FROM parsed LIMIT 0");
    const fields = declared.columnNames().map((name, index) => ({ name, type: declared.columnType(index) }));
    if (!(await loadNumbers(db, path, fields, { maxGb: 1, hasLines: true }))) return false;
    const found = await readRows(db, "FROM numbers");
    expect(found).toEqual(await readRows(db, `SELECT ${Object.keys(found[0]).join(", ")} FROM parsed`));
    return true;
  });
}

test("random numbers of every length and exponent that the kernel takes come out the same to the bit", async () => {
  const random = seededRandom(11);
  const upTo = (most) => 1 + Math.floor(most * random());
  const digits = (length) => Array.from({ length }, () => upTo(10) - 1).join("");
  const lines = Array.from({ length: 3000 }, () =>
    line({
      [START]: digits(upTo(16)),
      [JOB]: digits(upTo(16)),
      [TASK]: digits(upTo(9)),
      [CPU]: `${digits(upTo(3))}.${digits(upTo(11))}`,
      [MEMORY]: `${digits(1)}.${digits(upTo(10))}e-${String(upTo(12)).padStart(2, "0")}`,
      [DISK]: random() < 0.5 ? digits(upTo(15)) : `${digits(1)}e-${String(upTo(22)).padStart(2, "0")}`,
    }),
  );
  expect(await takes(lines)).toBe(true);
});

test("a field of random marks is left to DuckDB or read as it reads it", async () => {
  const random = seededRandom(12);
  const pick = (list) => list[Math.floor(list.length * random())];
  const marks = ["0", "1", "25", "987", "1234567", ".", ".", "e-", "e-0", "-", "/", ":"];
  let taken = 0;
  for (let round = 0; round < 120; round++) {
    const text = Array.from({ length: pick([1, 2, 3, 4]) }, () => pick(marks)).join("");
    if (await takes([line({ [pick([TASK, MACHINE, CPU, CPU, DISK])]: text })])) taken++;
  }
  expect(taken).toBeGreaterThan(10);
});

test.each([
  ["a short row beside a long one", [line().replace(/,[^,]*$/, ""), `${line()},1`]],
  ["two rows on one line", [`${line()},${line()}`]],
  ["one row on two lines", [line().replace(/,(?=[^,]*$)/, "\n")]],
  ["more fields than a vector of rows has", [",".repeat(100_000)]],
])("the kernel leaves %s to DuckDB", async (_, lines) => {
  expect(await takes([line(), ...lines, line()])).toBe(false);
});

test("rows of nothing but empty fields fill vectors to the brim", async () => {
  expect(await takes([line(), ...Array(5000).fill(",".repeat(19)), line()])).toBe(true);
});

test.each([
  [
    CPU,
    ["0", "007", "1e-00", "1e-22", "0.0000000000001"],
    [
      ".5",
      "5.",
      "5.e-1",
      "-0",
      "+1",
      " 1",
      "1E-5",
      "1e5",
      "1e-",
      "1e-5",
      "e-05",
      "1e-0x",
      "5.e-01",
      ".",
      "1e-23",
      "1e-005",
      "1.2.3",
      "nan",
      "0.12345678901234567",
      "9007199254740993",
    ],
  ],
  [TASK, ["2147483647", "0000000000000007"], ["2147483648", "4294967297", "-1", "1.5", "0x1f"]],
  [JOB, ["9999999999999999"], ["10000000000000001", "9223372036854775808", "18446744073709551617"]],
])(
  "in field %d the kernel takes %j, and leaves odd numbers to DuckDB or agrees with it",
  async (field, plain, odd) => {
    expect(await takes(plain.map((text) => line({ [field]: text })))).toBe(true);
    for (const text of odd) await takes([line({ [field]: text })]);
  },
);
