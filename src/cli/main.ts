import yargs from "yargs";
import { hideBin } from "yargs/helpers";
import { messageOf, TracecastError } from "../errors.js";
import { printable } from "../figures.js";
import { readPackage } from "../package-root.js";
import { diffCommand } from "./diff-command.js";
import { explainCommand } from "./explain-command.js";
import { exportCommand } from "./export-command.js";
import { fetchCommand } from "./fetch-command.js";
import { initCommand } from "./init-command.js";
import { pruneCommand } from "./prune-command.js";
import { queryCommand } from "./query-command.js";
import { reportCommand } from "./report-command.js";
import { demoCommand, forecastCommand, runCommand, statusCommand } from "./run-commands.js";
import { sampleCommand } from "./sample-command.js";
import { passOnSignal } from "./signals.js";
import { graphCommand, showCommand } from "./stage-commands.js";
import { tablesCommand } from "./tables-command.js";

// The one error boundary: every failure ends here, as one message and an exit code.
try {
  await yargs(hideBin(process.argv))
    .scriptName("tracecast")
    .locale("en")
    .version(readPackage().version)
    .usage(
      "$0 <command>\n\nSays from a cluster's logs what it must carry, whether it is enough, and what is wasted.",
    )
    .command(demoCommand)
    .command(initCommand)
    .command(runCommand)
    .command(statusCommand)
    .command(showCommand)
    .command(graphCommand)
    .command(forecastCommand)
    .command(tablesCommand)
    .command(queryCommand)
    .command(explainCommand)
    .command(reportCommand)
    .command(diffCommand)
    .command(exportCommand)
    .command(pruneCommand)
    .command(sampleCommand)
    .command(fetchCommand)
    .example("$0 demo --out demo", "See a report, made of synthetic data")
    .example("$0 init /srv/sacct", "Write pipeline.yaml for your own logs")
    .example("$0 run pipeline.yaml", "Run it")
    .example("$0 run swf --source log.swf", "Run a bundled pipeline")
    // yargs lays out the help on every call, and wrapping it is slow.
    .wrap(
      process.argv.some((word) => /^(--)?help$/.test(word))
        ? Math.min(110, process.stdout.columns || 110)
        : null,
    )
    .demandCommand(1, "Name a command")
    .recommendCommands()
    .strict()
    .fail((message: string | null, error: Error | undefined) => {
      if (message === null) throw error;
      throw new TracecastError("usage", `${message.replace(/([^.?])$/, "$1.")} See tracecast --help.`);
    })
    .parseAsync();
} catch (error) {
  console.error(`tracecast: ${messageOf(error).split("\n").map(printable).join("\n")}`);
  process.exitCode = error instanceof TracecastError ? error.exitCode : 1;
  if (error instanceof TracecastError) passOnSignal(error);
}
