import { PROFILE_NAMES } from "../sample/profiles.js";
import { BUNDLED_SAMPLE } from "../sample/sample-options.js";
import type { SampleSummary } from "../sample/write-sample.js";
import { command, number, QUIET, required } from "./command.js";
import { createProgress } from "./progress.js";

export const sampleCommand = command(
  "sample <dir>",
  "Write a synthetic trace in Google's 2011 format",
  (yargs) =>
    yargs.positional("dir", required("A new or empty folder")).options({
      days: number("Length; fractions are allowed", { default: BUNDLED_SAMPLE.days }),
      scale: number("1 is the real cell's job rate", { default: BUNDLED_SAMPLE.scale }),
      seed: number("The same seed gives the same rows", { default: BUNDLED_SAMPLE.seed }),
      profile: {
        choices: PROFILE_NAMES,
        default: BUNDLED_SAMPLE.profile,
        describe: "calibrated follows the real trace; compact has small, short jobs and few machines",
      },
      "part-seconds": number("The span of one file [default: a day if compact, else 5011]"),
      "max-job-tasks": number("The most tasks in one job [default: 40 if compact, else 10500]"),
      ...QUIET,
    }),
  async ({ dir, days, scale, seed, profile, partSeconds, maxJobTasks, quiet }) => {
    const progress = createProgress(process.stderr, quiet);
    const { writeSample } = await import("../sample/write-sample.js");
    const summary = await writeSample(
      dir,
      { days, scale, seed, profile, partS: partSeconds, maxJobTasks },
      (done, total) => progress.update("sample", done, total),
    ).finally(() => progress.close());
    if (quiet) return;
    const heading = `Wrote a synthetic trace to ${dir} (days ${days}, scale ${scale}, seed ${seed}, ${profile})`;
    process.stdout.write(`${[heading, ...summaryLines(summary)].join("\n")}\n`);
  },
);

function summaryLines({ parts, rows, gzippedBytes }: SampleSummary): string[] {
  return [
    ...Object.entries(rows).map(
      ([table, count]) => `  ${table.padEnd(14)} ${count.toLocaleString("en-US").padStart(13)} rows`,
    ),
    `  ${parts} ${parts === 1 ? "part" : "parts"}, ${(gzippedBytes / 1e6).toFixed(1)} MB gzipped`,
  ];
}
