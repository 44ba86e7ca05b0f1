import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { hourlyJobs, MACHINES, QUICK_SERIES, ramp, SERIES, sacctText } from "../support/nights.js";
import { writeText } from "../support/series-table.js";
import {
  copyOf,
  runPipeline,
  stagesRun,
  tableDigests,
  tempFolder,
  tracecast,
  values,
} from "../support/tracecast.js";
import { iso, writeFiles } from "../support/workload.js";

function put(out, path, text = `my ${path}`) {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), text);
}
const expectKept = (out, paths) => {
  for (const path of paths) expect(readFileSync(join(out, path), "utf8")).toBe(`my ${path}`);
};

describe("a user's files in the output folder", () => {
  const source = writeText("");
  const night = (out, hours) => {
    writeFileSync(source, ramp(SERIES, 0, hours));
    return runPipeline("series", source, { out, set: QUICK_SERIES });
  };
  const MINE = [
    "models/mine.pkl",
    "models/a/linear/notes",
    "tables/my-notes.csv",
    "tables/forecasts/mine.parquet",
    "tables/mine/a/b",
    "report.html.new",
    "runs/mine",
  ];
  let first;
  beforeAll(async () => {
    first = (await night(tempFolder(), 20)).out;
  });

  test.each([
    ["kept", copyOf],
    [
      "lost",
      (from) => {
        const copy = tempFolder();
        cpSync(from, copy, { recursive: true, dereference: true });
        return copy;
      },
    ],
  ])("stay where they are, night after night, in a copy that has %s its links", async (_, copy) => {
    const out = copy(first);
    for (const path of MINE) put(out, path);
    mkdirSync(join(out, "tables/empty"));
    for (const hours of [21, 22, 23]) expect((await night(out, hours)).record.warnings).toEqual([]);
    expectKept(out, MINE);
    expect(existsSync(join(out, "tables/empty"))).toBe(true);
    expect(await values(out, "SELECT DISTINCT yhat FROM forecasts WHERE model = 'naive'")).toEqual([[22]]);

    rmSync(join(out, "models/mine.pkl"));
    await night(out, 24);
    expect(existsSync(join(out, "models/mine.pkl"))).toBe(false);
  });

  test.each([
    ["in place of our links", true],
    ["through our links", false],
  ])("stay when they were written %s, and a warning says where ours are", async (_, isReplaced) => {
    const out = copyOf(first);
    const names = ["manifest.json", "views.sql", "report.html"];
    for (const name of names) {
      if (isReplaced) rmSync(join(out, name));
      put(out, name);
    }
    for (const hours of [20, 21, 22]) await night(out, hours);
    const again = await night(out, 22);
    expect(stagesRun(again)).toEqual([]);
    expectKept(out, names);
    const ours = join(out, ".tracecast/current/report.html");
    expect(again.record.warnings.at(-1)).toContain(ours);
    expect(readFileSync(ours, "utf8")).toContain("Capacity report");

    rmSync(join(out, ".tracecast"), { recursive: true });
    await night(out, 22);
    expectKept(out, names);
    rmSync(join(out, "report.html"));
    await night(out, 22);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("Capacity report");
  });

  test("are moved aside, with a warning, where a table's own part belongs", async () => {
    const [part] = readdirSync(join(first, "tables/forecasts"));
    const [out, path] = [copyOf(first), `tables/forecasts/${part}`];
    put(out, path);
    const { record } = await night(out, 20);
    const [folder] = readdirSync(join(out, "displaced"));
    expectKept(join(out, "displaced", folder), [path]);
    expect(record.warnings).toEqual([expect.stringContaining(join("displaced", folder, path))]);
    expect(tableDigests(out)).toEqual(tableDigests(first));
  });

  test("or where they would be read as one", async () => {
    const [out, path] = [copyOf(first), "tables/forecasts/part-00007.parquet"];
    put(out, path);
    expect((await night(out, 21)).record.warnings).toEqual([expect.stringContaining("displaced")]);
    expect(readdirSync(join(out, "tables/forecasts"))).toEqual([expect.stringMatching(/^part-00000-/)]);
  });

  test("stay under a name that the pipeline does not publish", async () => {
    const [usage, out] = [writeText(""), tempFolder()];
    const mine = ["models/mine.pkl", "report.html"];
    for (const hours of [2, 3, 4]) {
      writeFileSync(usage, ramp(MACHINES, 0, hours));
      await runPipeline("machines", usage, { out, select: "+machine_usage" });
      if (hours === 2) for (const path of mine) put(out, path);
    }
    expectKept(out, mine);
  });

  test.each(["store/mine", "runs/latest.json"])(
    "such as %s make a new folder no output folder",
    async (path) => {
      const out = tempFolder();
      put(out, path);
      await expect(night(out, 20)).rejects.toMatchObject({ exitCode: 2 });
      expectKept(out, [path]);
    },
  );
});

describe("the mode of an output folder", () => {
  const modeOf = (path) => statSync(path).mode & 0o777;
  function site(folderMode, fileMode) {
    const root = tempFolder();
    const [source, out] = [join(root, "dumps"), join(root, "out")];
    const deliver = (name, mode) => {
      put(source, name, sacctText(hourlyJobs(0, 3)));
      chmodSync(join(source, name), mode);
    };
    deliver("a", fileMode);
    chmodSync(source, folderMode);
    mkdirSync(join(root, "usual"));
    const run = (from = source) => runPipeline("slurm", from, { out, select: "+source_files" });
    return { out, deliver, run, usual: modeOf(join(root, "usual")) };
  }

  test.each([
    ["755", "600", "700"],
    ["755", "640", "750"],
    ["700", "644", "700"],
    ["755", "644", "755"],
  ])("for a folder of %s with a dump of %s is %s", async (...modes) => {
    const [folder, file, expected] = modes.map((mode) => Number.parseInt(mode, 8));
    const { out, run, usual } = site(folder, file);
    await expect(run("nowhere")).rejects.toMatchObject({ exitCode: 3 });
    expect(modeOf(out)).toBe(0o700);
    await run();
    expect(modeOf(out)).toBe(expected & usual);
  });

  test("narrows when a closed file arrives, and is the user's once they have set it", async () => {
    const { out, deliver, run } = site(0o755, 0o644);
    await run();
    deliver("b", 0o600);
    await run();
    expect(modeOf(out)).toBe(0o700);
    chmodSync(out, 0o750);
    deliver("c", 0o600);
    await run();
    expect(modeOf(out)).toBe(0o750);
  });
});

describe("a malformed line's text", () => {
  const TOKEN = "hf_s3cret";
  const T = iso(0);
  test.each([
    [
      "slurm",
      "dump",
      `JobID|SubmitLine|Submit|ReqCPUS\n1|run --token ${TOKEN}|soon|2\n`,
      /line 2: Submit is text/,
    ],
    ["slurm", "dump", `JobID|Submit|ReqCPUS\n${TOKEN}|${T}|2\n`, /line 2: JobID is text/],
    ["slurm", "dump", `JobID|Submit|ReqCPUS\n--token ${TOKEN}\n`, /line 2: .*too few/],
    ["tasks", "t.csv", `submit,cpu\n${T},${TOKEN}\n`, /line 2: cpu .* is text/],
    ["tasks", "t.csv", `${T},2,${TOKEN}\n`, /may have no header/],
    ["tasks", "t.jsonl", `{"submit": "${T}", "cpu": 1}\n{"env": "${TOKEN}\n`, /line 2: .*JSON/],
    ["swf", "log.swf", `1 2 ${TOKEN}${" 1".repeat(15)}\n`, /line 1: field 3 is not a number/],
  ])("of %s stays out of mail and records (%#)", async (pipeline, name, text, message) => {
    const out = tempFolder();
    const { code, stderr } = await tracecast([
      "run",
      pipeline,
      "--source",
      writeFiles({ [name]: text }),
      "--out",
      out,
      "--quiet",
    ]);
    expect([code, stderr]).toEqual([3, expect.stringMatching(message)]);
    expect(stderr + readFileSync(join(out, "runs/latest.json"), "utf8")).not.toContain(TOKEN);
  });

  test("is in rejects.text alone when the row is let pass", async () => {
    const source = writeFiles({ dump: `JobID|Submit|ReqCPUS\n1|${T}|2\n2|${T}|${TOKEN}\n` });
    const { out, record } = await runPipeline("slurm", source, {
      select: "+rejects",
      set: { "source.max_reject_share": 0.5 },
    });
    expect(JSON.stringify(record)).not.toContain(TOKEN);
    expect(await values(out, "SELECT reason, text FROM rejects")).toEqual([
      ["the count of CPUs is text", `2|${T}|${TOKEN}`],
    ]);
  });
});
