import type { CommandModule } from "yargs";
import { packagePath } from "../package-root.js";
import { OUT_OPTION } from "./pipeline-options.js";
import { runAndReport } from "./run-and-report.js";

export const demoCommand: CommandModule<object, { out: string }> = {
  command: "demo",
  describe: "Run the main job on the bundled synthetic trace",
  builder: (yargs) => yargs.options(OUT_OPTION).example("$0 demo --out demo", "Then open demo/report.html"),
  handler: ({ out }) => runAndReport(packagePath("pipelines", "sample.yaml"), { out }, false),
};
