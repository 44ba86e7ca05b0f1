import { queriesIn } from "../../tables/query.js";
import { SIZE_COLUMNS } from "../inventory.js";
import { type Layout, number, optional, text, time } from "../reading/layout.js";

const sql = queriesIn("formats/side-tables");

/** By the stage that reads each. */
export const SIDE_TABLES = {
  listed_events: {
    columns: [
      time("start", "starts", "starts_at", "start_time", "start_date", "from", "begin", "ds", "date"),
      optional(
        time("end", "ends", "ends_at", "end_time", "end_date", "to", "until", "stop", "finish", "end_at"),
      ),
      optional(text("name", "event", "title", "kind", "type", "holiday", "reason", "description")),
      optional(text("unique_id", "series")),
      optional(number("factor", "multiplier")),
    ],
    queries: [sql.temporary("event_rows", "parsed_rows")],
  },
  listed_machines: {
    columns: [
      text("machine_id", "machine", "host", "hostname", "instance", "node", "name"),
      optional(time("since")),
      ...SIZE_COLUMNS.map((column) => ({
        ...column,
        aliases: [...column.aliases!, ...(column.name === "cores" ? ["cpus", "cpu_cores"] : [])],
      })),
    ],
    cells: "labels",
    queries: [sql.temporary("machine_rows", "parsed_rows")],
  },
  outside_forecasts: {
    columns: [text("unique_id"), time("ds"), time("cutoff"), optional(number("y"))],
    cells: "others",
    queries: [sql.temporary("forecast_rows", "parsed_rows")],
  },
} satisfies Record<string, Layout>;
