import { readRows, readSql, withDatabase } from "../tables/database.js";
import { publishedTables } from "../tables/published.js";
import type { Pipeline } from "./load-pipeline.js";

export interface StragglerShare {
  tasks: number;
  labelled: number;
  stragglers: number;
  long_tails: number;
  resource_hungry: number | null;
  cpu_share: number;
}

export interface Outlook {
  resource: string;
  model: string;
  period: string;
  total: number;
  straggler: number;
  non_straggler: number;
}

export interface Summary {
  tables: string[];
  stragglers?: StragglerShare;
  outlook: Outlook[];
  engines: string[];
}

/** The headline figures of the stages that a run covered, read from the published tables. */
export async function readSummary({ out, settings }: Pipeline, stages: Set<string>): Promise<Summary> {
  const views = publishedTables(out);
  return withDatabase({ views, variables: { time_zone: settings.time_zone } }, async (db) => {
    const rowsOf = async <Row>(table: string, sql: string): Promise<Row[]> =>
      stages.has(table) ? readRows<Row>(db, sql) : [];
    const engines = await rowsOf<{ engine: string }>(
      "models",
      "SELECT DISTINCT engine FROM models ORDER BY 1",
    );
    return {
      tables: Object.keys(views),
      stragglers: (await rowsOf<StragglerShare>("jobs", readSql("summary/stragglers.sql")))[0],
      outlook: await rowsOf<Outlook>("forecasts", readSql("summary/outlook.sql")),
      engines: engines.map((row) => row.engine),
    };
  });
}
