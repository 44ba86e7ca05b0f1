import yargs from "yargs";
import { hideBin } from "yargs/helpers";
import { messageOf, TracecastError } from "../errors.js";
import { readPackage } from "../package-root.js";
import { fetchCommand } from "./fetch-command.js";
import { forecastCommand } from "./forecast-command.js";
import { printable } from "./format.js";
import { initCommand } from "./init-command.js";
import { queryCommand } from "./query-command.js";
import { runCommand } from "./run-command.js";
import { sampleCommand } from "./sample-command.js";
import { passOnSignal } from "./signals.js";
import { statusCommand } from "./status-command.js";

// The one error boundary: every failure ends here, as one message and an exit code.
try {
  await yargs(hideBin(process.argv))
    .scriptName("tracecast")
    .locale("en")
    .version(readPackage().version)
    .command(initCommand)
    .command(runCommand)
    .command(statusCommand)
    .command(forecastCommand)
    .command(queryCommand)
    .command(sampleCommand)
    .command(fetchCommand)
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
