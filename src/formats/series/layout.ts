import { type Layout, number, text, time } from "../reading/layout.js";

export const SERIES: Layout = { columns: [text("unique_id"), time("ds"), number("y")], queries: [] };
