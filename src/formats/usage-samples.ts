// What the formats share that have samples of machines.

import { auditUnit } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";

const sql = queriesIn("formats/usage");

export const FILE_MACHINES = sql.table("file_machines");
/** From one file's `placed_sums` to its datasets. */
export const USAGE_TABLES = [sql.table("machine_parts"), FILE_MACHINES];
/** The same for a format whose SQL sums its samples as it parses them. */
export const USAGE_QUERIES = [sql.view("placed_sums"), ...USAGE_TABLES];
export const USAGE_AUDIT = auditUnit("machine_parts", { checks: [sql.refusal("no_machine_samples")] });
