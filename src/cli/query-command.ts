import { pipeline } from "node:stream/promises";
import type { CommandModule } from "yargs";
import { messageOf, TracecastError } from "../errors.js";
import { openOutput, queryWarnings } from "../pipeline/output.js";
import { withDatabase } from "../tables/database.js";
import { OUT_OPTION } from "./pipeline-options.js";
import { QUERY_FORMATS } from "./query-formats.js";
import { warn } from "./terminal.js";

type Format = keyof typeof QUERY_FORMATS;

export const queryCommand: CommandModule<object, { sql: string; out: string; format: Format }> = {
  command: "query <sql>",
  describe: "Run DuckDB SQL over the published tables",
  builder: (yargs) =>
    yargs
      .positional("sql", { type: "string", demandOption: true, describe: "A query; each table is a view" })
      .options({
        ...OUT_OPTION,
        format: {
          choices: Object.keys(QUERY_FORMATS) as Format[],
          default: "table" as Format,
          describe: "How to print",
        },
      })
      .example(`$0 query "FROM jobs ORDER BY stragglers DESC LIMIT 5"`, ""),

  async handler({ sql, out, format }) {
    const { plainRows } = await import("../tables/plain-rows.js");
    const output = openOutput(out);
    const { views } = output;
    for (const warning of await queryWarnings(output, sql)) warn(warning);
    await withDatabase({ views, runsUsersSql: true }, async (db) => {
      try {
        // Not streamed: a query that fails late must not look like one that ended early.
        const result = await db.run(sql);
        await pipeline(
          QUERY_FORMATS[format](result.deduplicatedColumnNames(), plainRows(result)),
          process.stdout,
          { end: false },
        );
      } catch (error) {
        // A reader such as `head` has seen enough.
        if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
        const hint = messageOf(error).includes("Table with name")
          ? `\nTables: ${Object.keys(views).join(", ")}`
          : "";
        throw new TracecastError("usage", `The query failed: ${messageOf(error)}${hint}`);
      }
    });
  },
};
