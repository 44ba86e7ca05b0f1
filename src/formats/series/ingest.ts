import { tableTask } from "../reading/open-table.js";
import { chooseLayout, NAMED_SERIES, SERIES, WIDE_SERIES } from "./layout.js";

export const { perform, explain } = tableTask(({ settings }) => {
  if (settings["source.layout"] === "wide") return [WIDE_SERIES];
  return settings["source.split_by"] || settings["source.where"] ? [SERIES] : [SERIES, NAMED_SERIES];
}, chooseLayout);
