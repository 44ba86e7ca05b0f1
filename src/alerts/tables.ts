import { type TableDescription, UTC } from "../tables/description.js";

export const ALERT_TABLES: Record<string, TableDescription> = {
  alerts: {
    grain: "alert that stands",
    columns: {
      rule: ["", "What raised it."],
      subject: ["", "What it is about, such as a resource, a series or a machine."],
      message: ["", "What was found, with the last run's figures."],
      since: [
        UTC,
        "When it began, on the input's clock: the input's end in the first run that raised it, unless the rule knows better.",
      ],
    },
  },
  pseudonyms: {
    grain: "owner or account that the input has ever named, under `pseudonyms`",
    columns: {
      kind: ["", "`owner` or `account`."],
      name: ["", "As the input has it."],
      pseudonym: ["", "As messages, metrics and the report have it."],
    },
  },
};
