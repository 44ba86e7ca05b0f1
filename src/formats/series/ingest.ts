import { tableTask } from "../reading/open-table.js";
import { SERIES } from "./layout.js";

export const { perform, explain } = tableTask(() => [SERIES]);
