import type { Argv, CommandModule } from "yargs";
import { PROFILE_NAMES, type ProfileName } from "../sample/profiles.js";
import { BUNDLED_SAMPLE } from "../sample/sample-options.js";
import type { SampleSummary } from "../sample/write-sample.js";
import { createProgress } from "./progress.js";

interface SampleArguments {
  dir: string;
  days: number;
  scale: number;
  seed: number;
  profile: ProfileName;
  "part-seconds": number | undefined;
  "max-job-tasks": number | undefined;
  quiet: boolean;
}

export const sampleCommand: CommandModule<object, SampleArguments> = {
  command: "sample <dir>",
  describe: "Write a synthetic trace in Google's 2011 format",
  builder: (yargs: Argv): Argv<SampleArguments> =>
    yargs
      .positional("dir", { type: "string", demandOption: true, describe: "A new or empty folder" })
      .options({
        days: {
          type: "number",
          requiresArg: true,
          default: BUNDLED_SAMPLE.days as number,
          describe: "Length; fractions are allowed",
        },
        scale: {
          type: "number",
          requiresArg: true,
          default: BUNDLED_SAMPLE.scale as number,
          describe: "1 is the real cell's job rate",
        },
        seed: {
          type: "number",
          requiresArg: true,
          default: BUNDLED_SAMPLE.seed as number,
          describe: "The same seed gives the same rows",
        },
        profile: {
          choices: PROFILE_NAMES,
          default: BUNDLED_SAMPLE.profile as ProfileName,
          describe: "calibrated follows the real trace; compact has small, short jobs and few machines",
        },
        "part-seconds": {
          type: "number",
          requiresArg: true,
          describe: "The span of one file",
          defaultDescription: "a day if compact, else 5011",
        },
        "max-job-tasks": {
          type: "number",
          requiresArg: true,
          describe: "The most tasks in one job",
          defaultDescription: "40 if compact, else 10500",
        },
        quiet: { type: "boolean", default: false, describe: "Print nothing on success" },
      }),
  handler: async ({ dir, days, scale, seed, profile, partSeconds, maxJobTasks, quiet }): Promise<void> => {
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
};

function summaryLines({ parts, rows, gzippedBytes }: SampleSummary): string[] {
  return [
    ...Object.entries(rows).map(
      ([table, count]) => `  ${table.padEnd(14)} ${count.toLocaleString("en-US").padStart(13)} rows`,
    ),
    `  ${parts} ${parts === 1 ? "part" : "parts"}, ${(gzippedBytes / 1e6).toFixed(1)} MB gzipped`,
  ];
}
