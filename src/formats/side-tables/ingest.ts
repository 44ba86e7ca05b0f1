import { tableTask } from "../reading/open-table.js";
import { SIDE_TABLES } from "./layouts.js";

export const { perform, explain } = tableTask(({ settings }) => [
  SIDE_TABLES[settings.stage as keyof typeof SIDE_TABLES],
]);
