// Each kind of table, as spreadsheets and people save it.

import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { badInput, ingested } from "../support/ingested.js";
import { writeFiles } from "../support/workload.js";

const TIMES = [0, 1, 2].map((hour) => new Date(Date.UTC(2026, 3, 3, hour)));
const VALUES = [0.5, 1234.25, 7];
const USAGE =
  "SELECT make_timestamp(bucket_us), cpu_sum::DOUBLE FROM machine_parts WHERE lower(machine_id) = 'a' ORDER BY 1";
const TABLES = {
  series: [
    ["unique_id", "ds", "y"],
    (time, value) => ["a", time, value],
    "series",
    "series",
    "SELECT ds, y FROM series ORDER BY 1",
  ],
  machines: [
    ["machine_id", "ts", "cpu"],
    (time, value) => ["a", time, value],
    "machines",
    "ingest_machine_table",
    USAGE,
  ],
  wide: [["when", "a", "b"], (time, value) => [time, value, 1], "machines", "ingest_machine_table", USAGE],
  tasks: [
    ["job", "submit", "cpu"],
    (time, value) => ["a", time, value],
    "tasks",
    "ingest_task_table",
    "SELECT make_timestamp(submit_us), cpu::DOUBLE FROM listed_attempts ORDER BY 1",
  ],
};

const hour = (time) => time.toISOString().slice(11, 16);
const SPELLINGS = {
  "semicolons, decimal commas, dotted dates, a byte-order mark and CRLF": {
    separator: ";",
    number: (value) => value.toLocaleString("de-DE"),
    time: (time) => `03.04.2026 ${hour(time)}`,
    file: (lines) => `\ufeff${lines.join("\r\n")}\r\n`,
  },
  "tabs, seconds since 1970, a header in capitals and gzip": {
    separator: "\t",
    time: (time) => time / 1000,
    file: ([header, ...rows]) => gzipSync([header.toUpperCase(), ...rows].join("\n")),
    name: "table.csv.gz",
  },
  "a title, empty rows, quotes and offsets": {
    number: (value) => `"${value.toLocaleString("en-US")}"`,
    time: (time) => `2026-04-03T0${time.getUTCHours() + 2}:00+02:00`,
    file: ([header, ...rows]) =>
      ["Usage, as exported,", "2026-04-04,,", ",,", "", header, rows[0], ",,", "", ...rows.slice(1), ""].join(
        "\n",
      ),
  },
  "bars, milliseconds and padding": { separator: " | ", time: Number },
};

describe.each(Object.keys(TABLES))("a table of %s", (kind) => {
  const [header, rowOf, pipeline, stage, sql] = TABLES[kind];
  function read(
    { separator = ",", number = String, time, file = (lines) => lines.join("\n"), name = "table.csv" },
    set,
  ) {
    const rows = TIMES.map((each, index) => rowOf(time(each), number(VALUES[index])));
    const folder = writeFiles({ [name]: file([header, ...rows].map((row) => row.join(separator))) });
    return ingested(pipeline, stage, join(folder, name), sql, set);
  }
  const clean = TIMES.map((time, index) => [time.toISOString(), VALUES[index]]);

  test.each(Object.keys(SPELLINGS))("with %s", async (spelling) => {
    expect((await read(SPELLINGS[spelling])).rows).toEqual(clean);
  });

  test("with 03/04/2026 asks for the setting that settles it", async () => {
    const slashed = { time: (time) => `03/04/2026 ${hour(time)}` };
    await expect(read(slashed)).rejects.toMatchObject(badInput(/"03\/04\/2026 00:00".*source\.date_format/));
    expect((await read(slashed, { "source.date_format": '"%d/%m/%Y %H:%M"' })).rows).toEqual(clean);
  });
});
