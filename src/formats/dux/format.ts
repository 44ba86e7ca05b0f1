import { basename } from "node:path";
import { queriesIn } from "../../tables/query.js";
import type { Format } from "../format.js";
import { sourceStage } from "../source-stage.js";
import { ROW_KINDS } from "../store/row-kinds.js";
import { USAGE_AUDIT, USAGE_QUERIES } from "../usage-samples.js";
import { findDuxHosts, noHosts } from "./hosts.js";

const STAGE = "ingest_dux";
const queries = [queriesIn("formats/dux").temporary("read", "parsed_rows"), ...USAGE_QUERIES];

/** Host load traces, binary or text. */
export const dux: Format = {
  name: "dux",
  stages(input) {
    const files = findDuxHosts(input.source).map(({ host, path }) => ({
      key: host,
      name: basename(path),
      source: path,
      task: "formats/dux/ingest.js",
      queries,
      settings: { opened_as: "csv", host },
    }));
    const whenEmpty = (): never => {
      throw noHosts(input.source, "holds no files");
    };
    return [sourceStage({ name: STAGE, kind: ROW_KINDS.usage, files, whenEmpty, audit: USAGE_AUDIT }, input)];
  },
  // A load average may pass it.
  usage: { ingest: STAGE, fullScale: 1 },
  init: {
    byLines: ([line]) =>
      /^\s*\d{9,10}(\.\d*)?\s+[\d.]+\s*$|\0/.test(line!) ? { what: "a DUX host load trace" } : undefined,
    pipeline: "machines",
  },
};
