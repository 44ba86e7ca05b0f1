import type { Task } from "../../runner/unit.js";
import { tableTask } from "../reading/open-table.js";
import { chooseLayout, LAYOUTS, type LayoutName } from "./layouts.js";

export const perform: Task = (assignment) => {
  const named = assignment.unit.settings["source.layout"] as LayoutName | null;
  return (named ? tableTask([LAYOUTS[named]]) : tableTask(Object.values(LAYOUTS), chooseLayout))(assignment);
};
