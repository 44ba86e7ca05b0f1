// The SQL that reads a raw file where it lies, for `tracecast show`.

import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { headLines } from "../../files/file-head.js";
import { unpack } from "../../files/unpack.js";
import type { Unit } from "../../runner/unit.js";
import type { Steps } from "../../stages/script.js";
import { literal, literalPattern, setVariables, withDatabase } from "../../tables/database.js";
import { DROP_PROBLEMS, decoderOf, inTurns, type Opener, openerOf } from "./opening.js";
import { MOST_ERRORS } from "./rejects.js";

/** Opens a copy of the file as a run would, and notes each statement. Only a user's table is copied whole. */
export async function explainIngest(unit: Unit, given?: Opener): Promise<Steps> {
  const { source, settings, limits } = unit;
  const scratch = await mkdtemp(join(tmpdir(), "tracecast-show-"));
  const file = join(scratch, "raw");
  const noted: string[] = [];
  try {
    if (given)
      await unpack(source!, file, { decode: decoderOf(unit), maxGb: limits!.unpacked_gb!, hasLines: false });
    else await writeFile(file, headLines(source!).join("\n"));
    const { queries = [] } = await withDatabase({ variables: settings, scratch }, async (db) => {
      const run = db.run.bind(db);
      db.run = (sql) => {
        // What a query only asked ends up in variables.
        if (/^(\s*--.*\n)*\s*(CREATE|SET|RESET)\b/.test(sql))
          noted.push(
            `${sql.replaceAll(literal(literalPattern(file)), () => literal(literalPattern(source!)))}\n;`,
          );
        return run(sql);
      };
      await setVariables(db, { path: literalPattern(file), most_errors: MOST_ERRORS, separator: null });
      return (given ?? openerOf(unit))(db, file, unit).finally(() => Object.assign(db, { run }));
    });
    const [parsing, reducing] = inTurns([...queries, ...unit.queries].filter(({ kind }) => kind !== "read"));
    const hasProblems = parsing.some(({ name, kind }) => name === "parsed_rows" && kind === "temporary");
    return [...noted, ...parsing, ...(hasProblems ? [`${DROP_PROBLEMS};`] : []), ...reducing];
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
