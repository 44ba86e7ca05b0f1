import { tableTask } from "../reading/open-table.js";
import { TASKS } from "./layout.js";

export const { perform, explain } = tableTask(() => [TASKS]);
