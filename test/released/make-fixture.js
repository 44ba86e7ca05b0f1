// Makes a release's fixture with that release's own code: node test/released/make-fixture.js COMMIT
//
// The fixture has the release's docs and pipelines, and a folder for each of a few sites. There `nights/1` to `3` hold
// what each night delivers, all of it synthetic. The release ran the first two into `out`, and `source` is as the
// second left it.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { stringify } from "yaml";
import { MADE_IN } from "./fixture.js";

const [commit] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const code = `${MADE_IN}-code`;
const shell = (command, args, cwd) => execFileSync(command, args, { cwd, stdio: "inherit" });
const ANONYMOUS = `data:text/javascript,import os from "os";import {syncBuiltinESMExports as sync} from "module";os.hostname=()=>"example";sync()`;
const tracecast = (...args) =>
  shell(process.execPath, ["--import", ANONYMOUS, join(code, "dist/cli/bin.cjs"), ...args]);

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const timeOf = (hour, seconds = 0) =>
  new Date(Date.UTC(2026, 2, 2, hour, 0, seconds)).toISOString().slice(0, 19);
const wave = (hour, phase = 0) => 1 + Math.sin(((hour + phase) * Math.PI) / 12) / 2 + ((hour * 7) % 5) / 20;
const lines = (header, rows, separator) => [header, ...rows.map((row) => row.join(separator)), ""].join("\n");
const hoursOf = (night) => range(night === 1 ? 0 : 24 * (night + 1), 24 * (night + 2));

const SMALL = {
  forecast: { horizon: 48, resources: ["cpu"] },
  backtest: { buckets: 12 },
  network: { epochs: 2, window: 6, outputs: 6, units: 2 },
};

const SITES = {
  slurm: {
    settings: { source: { format: "slurm", retain: true }, ...SMALL },
    deliver: (night) => ({
      [`sacct-${night}.txt`]: lines(
        "JobID|User|Submit|Start|End|State|ReqCPUS",
        hoursOf(night).flatMap((hour) =>
          [60, 60, 60, 900].map((seconds, task) => [
            `${100 + hour}_${task}`,
            `u${hour % 3}`,
            timeOf(hour),
            timeOf(hour),
            timeOf(hour, seconds),
            "COMPLETED",
            Math.round(8 * wave(hour)),
          ]),
        ),
        "|",
      ),
    }),
  },
  // A rolling window of three days. The third night's begins after the first night's forecasts do.
  series: {
    settings: { source: { format: "series", path: "source/series.csv" }, ...SMALL },
    deliver: (night) => ({
      "series.csv": lines(
        "unique_id,ds,y",
        range(night === 3 ? 80 : 0, 24 * (night + 2)).map((hour) => ["web", timeOf(hour), 100 * wave(hour)]),
        ",",
      ),
    }),
  },
  machines: {
    settings: {
      source: { format: "machine-table", retain: true },
      machines: { bucket_s: 3600, horizons_s: [3600, 10_800], metrics: ["cpu"] },
      lpaw: { steps: 2, units: 2, epochs: 1 },
      tsa: { epochs: 1, k: 1 },
    },
    deliver: (night) => ({
      [`usage-${night}.csv`]: lines(
        "machine_id,ts,cpu",
        hoursOf(night).flatMap((hour) =>
          ["db", "web"].map((id, index) => [id, timeOf(hour), wave(hour, 6 * index) / 2]),
        ),
        ",",
      ),
    }),
  },
  google: {
    settings: {
      source: { format: "google-2011", retain: true },
      requests: { five_minute: true },
      comparison: { repeats: 1 },
      ...SMALL,
    },
    deliver(night, folder) {
      const trace = `${MADE_IN}-trace`;
      if (night === 1) tracecast("sample", trace, "--days", "5", "--scale", "0.002", "--quiet");
      for (const table of readdirSync(trace).filter((name) => name !== "SHA256SUM")) {
        mkdirSync(join(folder, table));
        for (const part of readdirSync(join(trace, table))
          .sort()
          .slice(0, night === 1 ? 3 : 1))
          renameSync(join(trace, table, part), join(folder, table, part));
      }
      return {};
    },
  },
};

const clear = () => {
  for (const folder of [MADE_IN, code, `${MADE_IN}-trace`]) rmSync(folder, { recursive: true, force: true });
};
clear();
shell("git", ["clone", "--quiet", "--no-checkout", join(here, "../.."), code]);
shell("git", ["checkout", "--quiet", commit], code);
shell("npm", ["run", "-s", "setup"], code);
for (const name of ["docs", "pipelines"])
  cpSync(join(code, name), join(MADE_IN, name), {
    recursive: true,
    filter: (path) => !path.endsWith(".png"),
  });

for (const [name, { settings, deliver }] of Object.entries(SITES)) {
  const site = join(MADE_IN, "sites", name);
  for (const night of [1, 2, 3]) {
    const folder = join(site, "nights", String(night));
    mkdirSync(folder, { recursive: true });
    for (const [file, text] of Object.entries(deliver(night, folder)))
      writeFileSync(join(folder, file), text);
  }
  const source = { path: "source", synthetic: true, ...settings.source };
  writeFileSync(join(site, "pipeline.yaml"), stringify({ ...settings, source, out: "out" }));
  for (const night of ["1", "2"]) {
    rmSync(join(site, "source"), { recursive: true, force: true });
    cpSync(join(site, "nights", night), join(site, "source"), { recursive: true });
    tracecast("run", join(site, "pipeline.yaml"), "--quiet");
  }
}

// Brotli's window spans the scripts that every report repeats.
const archive = execFileSync("tar", ["-c", "--owner=0", "--group=0", "--numeric-owner", "."], {
  cwd: MADE_IN,
  maxBuffer: 1e9,
});
writeFileSync(
  join(here, `${commit}.tar.br`),
  brotliCompressSync(archive, { params: { [constants.BROTLI_PARAM_LGWIN]: 24 } }),
);
clear();
