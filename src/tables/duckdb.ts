// DuckDB's client is CommonJS. To import it, Node first scans its hundred files for their exports, which takes a tenth
// of a run with nothing to do. So the modules that every command loads take it from here.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const {
  DOUBLE,
  DuckDBDataChunk,
  DuckDBInstance,
  quotedIdentifier,
  quotedString,
  structValue,
  VARCHAR,
  version,
}: typeof import("@duckdb/node-api") = require("@duckdb/node-api");
