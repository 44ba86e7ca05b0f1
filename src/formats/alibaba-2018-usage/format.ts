import { headLines } from "../../files/file-head.js";
import { queriesIn } from "../../tables/query.js";
import { alibabaUnit, findAlibabaTable, holdsTable, noAlibabaTable } from "../alibaba-2018/files.js";
import type { Format } from "../format.js";
import { sourceStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { USAGE_AUDIT, USAGE_QUERIES } from "../usage-samples.js";

const [STAGE, TABLE] = ["ingest_alibaba", "machine_usage"] as const;
const queries = [queriesIn("formats/alibaba-2018-usage").temporary("read", "parsed_rows"), ...USAGE_QUERIES];

/** The machines of Alibaba's 2018 trace, whose table unpacks to 9 GB. */
export const alibaba2018Usage: Format = {
  name: "alibaba-2018-usage",
  stages(input) {
    const path = findAlibabaTable(input.source, TABLE);
    if (!path) throw noAlibabaTable(input.source, TABLE);
    const files = [alibabaUnit(TABLE, path, queries, input)];
    return [sourceStage({ name: STAGE, kind: ROW_KINDS.usage, files, audit: USAGE_AUDIT }, input)];
  },
  usage: { ingest: STAGE, fullScale: 100 },
  init: {
    // A user's own table may have that name, and has a header.
    bySource: (source, [first]) =>
      holdsTable(source, TABLE) && !/machine_id/i.test(headLines(first!)[0] ?? "")
        ? { what: "the machines of Alibaba's 2018 trace", tried: [findAlibabaTable(source, TABLE)!] }
        : undefined,
    pipeline: "machines",
  },
};
