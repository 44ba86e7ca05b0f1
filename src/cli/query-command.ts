import { pipeline } from "node:stream/promises";
import { messageOf, TracecastError } from "../errors.js";
import { openOutput, queryWarnings, resultsIn, viewsFor } from "../pipeline/output.js";
import { suggestion } from "../suggest.js";
import { withDatabase } from "../tables/database.js";
import { command, OUT, required } from "./command.js";
import { QUERY_FORMATS } from "./query-formats.js";
import { warn } from "./terminal.js";

const FORMATS = Object.keys(QUERY_FORMATS) as (keyof typeof QUERY_FORMATS)[];

export const queryCommand = command(
  "query <sql>",
  "Run DuckDB SQL over the published tables",
  (yargs) =>
    yargs
      .positional("sql", required("A query; each table is a view"))
      .options({ ...OUT, format: { choices: FORMATS, default: FORMATS[0]!, describe: "How to print" } })
      .example(`$0 query "FROM jobs ORDER BY stragglers DESC LIMIT 5"`, ""),
  async ({ sql, out, format }) => {
    const { plainRows } = await import("../tables/plain-rows.js");
    const output = openOutput(out);
    const views = viewsFor(output, sql);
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
        const missing = /Table with name (\S+) does not/.exec(messageOf(error))?.[1];
        if (missing !== undefined) {
          throw new TracecastError(
            "usage",
            `The query failed: there is no table ${missing}.${suggestion(missing, Object.keys(output.views))}\nTables: ${resultsIn(output).join(", ")}. tracecast tables --all also lists the intermediate ones.`,
          );
        }
        throw new TracecastError("usage", `The query failed: ${messageOf(error)}`);
      }
    });
  },
);
