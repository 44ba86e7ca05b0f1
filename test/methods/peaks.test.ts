import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { usageText } from "../support/fleet.js";
import { writeText } from "../support/series-table.js";
import { rows, runPipeline, tempFolder, tracecast, values } from "../support/tracecast.js";

// 16 days from Monday 1 January 2024.
const HOURS = 16 * 24;
const at = (hour, peak, rest, when) => (hour % 24 === when ? peak : rest);
const MACHINES = {
  nightly: (hour) => [at(hour, 0.95, 0.01, 3), at(hour, 0.2, 0.15, 3)],
  quarter: (hour) => [at(hour, 0.25, 0.1, 12), at(hour, 0.9, 0.85, 12)],
  idle: (hour) => [at(hour, 0.02, 0.01, 9), at(hour, 0.1, 0.09, 9)],
  stuck: (hour) => [hour < 300 ? at(hour, 0.02, 0.01, 9) : 0.01],
  silent: (hour) => (hour < HOURS - 12 ? [at(hour, 0.02, 0.01, 9)] : undefined),
  gone: (hour) => (hour < 48 ? [0.5] : undefined),
  new: (hour) => (hour >= HOURS - 2 ? [hour % 2 ? 0.99 : 0.98] : undefined),
  leaking: (hour, noise) => [0.3 + 0.01 * noise, 0.1 + hour / 800],
  // It went from 16 cores to 4 on day 14, and its work stayed the same.
  shrunk: (hour) => [at(hour, 0.15, 0.05, 12) * (hour < 14 * 24 ? 1 : 4)],
};
const INVENTORY = `Host;vCPUs;RAM (GB);Rack;since
nightly;8;64;a;
quarter;32;16;a;
idle;16;128;b;
stuck;4;8;b;
silent;4;8;b;
gone;4;8;b;
new;4;8;b;
leaking;2;100;;
shrunk;16;8;b;
shrunk;4;8;b;2024-01-15
`;
const usage = (machines, hours) =>
  writeText(
    usageText(
      Object.fromEntries(
        Object.entries(machines).map(([id, fieldsAt]) => [
          id,
          (...given) =>
            fieldsAt(...given)
              ?.concat("")
              .slice(0, 2),
        ]),
      ),
      hours,
      "machine_id,ts,cpu,memory",
    ),
  );
const SET = {
  "machines.bucket_s": 3600,
  "machines.backtest_days": 3,
  "machines.inventory": writeText(INVENTORY),
  "machines.group_by": "[rack]",
  "machines.price": "{core: 20, gib: 2.5}",
};

let out;
beforeAll(async () => {
  const select = ["machine_peaks", "machine_peak_backtests", "machine_peak_scores", "machine_sizing"]
    .concat("machine_watchlist", "machine_watchlist_scores", "fleet_daily", "installed")
    .map((name) => `+${name}`);
  ({ out } = await runPipeline("machines", usage(MACHINES, HOURS), { set: SET, select }));
});

describe("peaks", () => {
  test("every machine that reported this week has the next seven days, without any training", async () => {
    expect(
      await values(
        out,
        "SELECT metric, count(*), min(day)::VARCHAR, max(day)::VARCHAR, max(quantile) FROM machine_peaks GROUP BY 1 ORDER BY 1",
      ),
    ).toEqual([
      ["cpu", 8 * 7, "2024-01-17", "2024-01-23", 0.95],
      ["memory", 4 * 7, "2024-01-17", "2024-01-23", 0.99],
    ]);
    await expect(rows(out, "FROM machine_models")).rejects.toThrow("does not exist");
  });

  test("the backtest has the peak that came, beside the usual rule", async () => {
    const found = await rows(
      out,
      "FROM machine_peak_backtests WHERE machine_id = 'quarter' AND metric = 'cpu'",
    );
    expect(found).toMatchObject(Array(3).fill({ peak: 0.25, rule_level: expect.closeTo(0.2875, 9) }));
    for (const { level } of found) expect(level).toSatisfy((value) => value > 0.25 && value < 0.28);
    const [[pinball]] = await values(
      out,
      "SELECT avg(greatest(0.95 * (peak - level), 0.05 * (level - peak))) FROM machine_peak_backtests WHERE metric = 'cpu'",
    );
    expect(
      await values(out, "SELECT pinball FROM machine_peak_scores WHERE metric = 'cpu' AND days_ahead = 1"),
    ).toEqual([[expect.closeTo(pinball, 12)]]);
  });

  test("steady growth is carried on", async () => {
    const sql =
      "SELECT median FROM machine_peaks WHERE machine_id = 'leaking' AND metric = 'memory' ORDER BY day";
    const medians = (await values(out, sql)).flat();
    expect([medians[0], medians[6]]).toEqual(
      [1, 7].map((days) => expect.closeTo(0.1 + (HOURS + 24 * days) / 800, 1)),
    );
  });
});

test("the watchlist sees a peak of one hour, and names what it cannot judge", async () => {
  expect(
    await values(out, "SELECT machine_id, metric, status, peak_at FROM machine_watchlist ORDER BY 1, 2"),
  ).toEqual([
    ["gone", "cpu", "silent", null],
    ["idle", "cpu", "idle", "2024-01-17T09:00:00.000Z"],
    ["new", "cpu", "too_little_history", null],
    ["nightly", "cpu", "hot", "2024-01-17T03:00:00.000Z"],
    ["quarter", "memory", "hot", "2024-01-17T12:00:00.000Z"],
    ["silent", "cpu", "silent", null],
    ["stuck", "cpu", "stuck", null],
  ]);
  expect(
    await values(
      out,
      "SELECT listed, precision, recall FROM machine_watchlist_scores WHERE metric = 'cpu' AND status = 'hot'",
    ),
  ).toEqual([[3, 1, 1]]);
});

test("the cores, GiB and money freed are exact", async () => {
  const sql = "SELECT machine_id, advice, size, needed, freed, money_freed, short_share FROM machine_sizing";
  expect(await values(out, `${sql} WHERE unit = 'cores' AND machine_id <> 'leaking'`)).toEqual([
    ["gone", "silent", 4, null, null, null, null],
    ["idle", "shrink", 16, 1, 15, 300, 0],
    ["new", "too_little_history", 4, null, null, null, null],
    ["nightly", "grow", 8, 10, -2, -40, 0],
    // 8 cores at its peak, a little more at its level, and that at 80%.
    ["quarter", "shrink", 32, 11, 21, 420, 0],
    // Its 2.4 cores are 60% of what it has now, so it is not shrunk again.
    ["shrunk", "keep", 4, 4, 0, 0, 0],
    ["silent", "silent", 4, null, null, null, 0],
    ["stuck", "stuck", 4, null, null, null, 0],
  ]);
  expect(await values(out, `${sql} WHERE unit = 'GiB' AND machine_id <> 'leaking'`)).toEqual([
    ["idle", "shrink", 128, 20, 108, 270, 0],
    ["nightly", "shrink", 64, 20, 44, 110, 0],
    ["quarter", "grow", 16, 19, -3, -7.5, 0],
  ]);
});

test("the advice is exported as JSON and CSV", async () => {
  const exported = async (format) => {
    const folder = tempFolder();
    await tracecast(["export", folder, "machine_sizing", "--out", out, "--format", format]);
    return readFileSync(join(folder, `machine_sizing.${format}`), "utf8");
  };
  expect(JSON.parse(await exported("json"))).toEqual(await rows(out, "FROM machine_sizing"));
  expect(await exported("csv")).toContain("\nidle,cpu,shrink,cores,16.0,1.0,15.0,300.0,");
});

test("a group's peak is less than the sum of its machines' peaks", async () => {
  const sql = `SELECT used, used_peak, sum_of_peaks, machines FROM fleet_daily
    WHERE resource = 'cpu' AND group_name = 'a' AND bucket_start = '2024-01-10'`;
  const [nightly, quarter] = [(0.95 + 23 * 0.01) / 24, (0.25 + 23 * 0.1) / 24];
  expect(await values(out, sql)).toEqual([
    [8 * nightly + 32 * quarter, 7.6 + 3.2, 7.6 + 8, 2].map((value) => expect.closeTo(value, 6)),
  ]);
  const sizes =
    "SELECT list(installed ORDER BY from_at) FROM installed WHERE resource = 'cpu' AND group_name = 'b'";
  expect(await values(out, sizes)).toEqual([[[44, 40, 28, 32]]]);
});

test("a peak weeks ago still has to fit, and a faulty reading asks for nothing", async () => {
  const machines = {
    monthly: (hour) => [hour === 30 ? 0.7 : at(hour, 0.02, 0.01, 9)],
    faulty: (hour) => [hour === 700 ? 2000 : at(hour, 0.1, 0.09, 9)],
  };
  const set = { "machines.bucket_s": 3600, "machines.backtest_days": 1 };
  const { out } = await runPipeline("machines", usage(machines, 30 * 24), { set, select: "+machine_sizing" });
  expect(await values(out, "SELECT machine_id, needed FROM machine_sizing")).toEqual([
    ["faulty", 0.15],
    ["monthly", 0.7],
  ]);
});

test("each reading counts at the size of its time, and a size holds from the day that it is dated", async () => {
  const last = 9 * 24 - 12;
  const machines = {
    grown: (hour) => [hour < last ? at(hour, 0.9, 0.85, 3) : 0.7],
    planned: (hour) => [at(hour, 0.25, 0.2, 3)],
    pegged: () => [1],
    marked: (hour) => [hour === last ? -1 : at(hour, 0.5, 0.4, 3)],
  };
  const inventory = `machine_id,cores,since\ngrown,4,\ngrown,16,2024-01-09 12:00\nplanned,16,\nplanned,4,2024-01-10\npegged,4,\nmarked,10,\n`;
  const set = {
    "machines.bucket_s": 3600,
    "machines.backtest_days": 1,
    "machines.inventory": writeText(inventory),
  };
  const { out } = await runPipeline("machines", usage(machines, 9 * 24), {
    set,
    select: ["+machine_sizing", "+fleet_hourly"],
  });
  const sql =
    "SELECT machine_id, advice, size, needed >= 11.2 FROM machine_sizing WHERE machine_id <> 'marked'";
  expect(await values(out, sql)).toEqual([
    ["grown", expect.any(String), 16, true],
    ["pegged", "grow", 4, false],
    ["planned", "grow", 4, false],
  ]);
  const noon =
    "SELECT used FROM fleet_hourly WHERE bucket_start BETWEEN '2024-01-09 11:00' AND '2024-01-09 12:00'";
  expect(await values(out, noon)).toEqual(
    [3.4 + 3.2 + 4 + 4, 11.2 + 3.2 + 4].map((used) => [expect.closeTo(used, 6)]),
  );
});

test("a machine without a capacity changes no other's level", async () => {
  const set = {
    "machines.bucket_s": 3600,
    "machines.backtest_days": 1,
    "machines.capacity": "size",
    "machines.inventory": writeText("machine_id,cores\na,8\n"),
  };
  const levels = async (others) => {
    const source = usage({ a: (hour) => [at(hour, 2, 1, 3)], ...others }, 5 * 24);
    const { out } = await runPipeline("machines", source, { set, select: "+machine_peaks" });
    return values(out, "SELECT level FROM machine_peaks WHERE machine_id = 'a'");
  };
  expect(await levels({ b: (_, noise) => [30 + noise] })).toEqual(await levels({}));
});

test("a bucket that straddles midnight counts on the later day", async () => {
  // In Kolkata, 18:00 UTC is half an hour before midnight.
  const source = usage({ a: (hour) => [hour === 24 + 18 ? 0.9 : 0.1] }, 4 * 24);
  const set = { "machines.bucket_s": 3600, time_zone: "Asia/Kolkata" };
  const { out } = await runPipeline("machines", source, { set, select: "+machine_days" });
  expect(await values(out, "SELECT day::VARCHAR FROM machine_days WHERE peak > 0.5")).toEqual([
    ["2024-01-03"],
  ]);
});

describe("a busy fleet in New York", () => {
  // Enough machines for the trees to learn from.
  const fleet = (edit = (value) => value) =>
    Object.fromEntries(
      Array.from({ length: 30 }, (_, machine) => [
        `m${machine}`,
        (hour, noise) => [edit(Math.min(1, (0.01 + machine / 100) * Math.exp(noise / 3)), hour)],
      ]),
    );
  const set = { "machines.bucket_s": 3600, "machines.backtest_days": 2, time_zone: "America/New_York" };
  const levels = async (machines, hours, table, day) => {
    const { out } = await runPipeline("machines", usage(machines, hours), { set, select: `+${table}` });
    return values(out, `SELECT machine_id, level FROM ${table} WHERE day = '${day}'`);
  };

  test("nothing after a day's start changes its level", async () => {
    const midnight = 13 * 24 + 5;
    const made = await levels(fleet(), midnight, "machine_peaks", "2024-01-14");
    expect(made).toHaveLength(30);
    const changed = {
      ...fleet((value, hour) => (hour >= midnight ? 50 * value : value)),
      late: (hour) => (hour >= midnight ? [9] : undefined),
    };
    expect(await levels(changed, midnight + 50, "machine_peak_backtests", "2024-01-14")).toEqual(made);
  });

  test("the first hours of a day do not pass for all of it", async () => {
    const quiet = { noon: (hour) => [at(hour, 0.9, 0.01, 17)] };
    const [[, level]] = await levels(quiet, 24 + 5 + 2, "machine_peaks", "2024-01-03");
    expect(level).toBeGreaterThan(0.9);
  });
});
