import { tableTask } from "../reading/open-table.js";
import { chooseLayout, LAYOUTS, type LayoutName } from "./layouts.js";

export const { perform, explain } = tableTask(({ settings }) => {
  const named = settings["source.layout"] as LayoutName | null;
  return named ? [LAYOUTS[named]] : Object.values(LAYOUTS);
}, chooseLayout);
