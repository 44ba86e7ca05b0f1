// What the formats share whose SQL sums a file's samples of machines as it parses them.

import { auditUnit } from "../stages/sql-stage.js";
import { queriesIn } from "../tables/query.js";

const sql = queriesIn("formats/usage");

export const FILE_MACHINES = sql.table("file_machines");
export const USAGE_QUERIES = [sql.table("machine_parts"), FILE_MACHINES];
export const USAGE_AUDIT = auditUnit("machine_parts", { checks: [sql.refusal("no_machine_samples")] });
