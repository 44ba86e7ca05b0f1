import type { z } from "zod";
import { suggestion } from "../suggest.js";
import { userSqlSections } from "../user-sql/settings.js";
import { settingNames } from "./settings.js";

/** What is wrong with a setting, and what may have been meant. */
export function describeIssue(issue: z.core.$ZodIssue): string {
  const path = issue.path.map(String);
  if (issue.code === "unrecognized_keys") {
    const names = issue.keys.map((key) => `"${[...path, key].join(".")}"`).join(", ");
    const typed = [...path, issue.keys[0]!].join(".");
    // The right name may be in the wrong section.
    const elsewhere = settingNames().find((key) => key.endsWith(`.${issue.keys[0]}`));
    const known = keysAt(path);
    const near =
      suggestion(issue.keys[0]!, known) &&
      suggestion(
        typed,
        known.map((key) => [...path, key].join(".")),
      );
    return `Unknown setting ${names}.${near || (elsewhere ? ` Did you mean "${elsewhere}"?` : "")} Known there: ${known.join(", ")}.`;
  }
  if (issue.code === "custom" && typeof issue.input === "object")
    return `The setting ${path.join(".")} does not fit: ${issue.message}.`;
  const near =
    issue.code === "invalid_value" && typeof issue.input === "string"
      ? suggestion(issue.input, issue.values.map(String))
      : "";
  const found = issue.input === undefined ? "is missing" : `is ${JSON.stringify(issue.input)}`;
  return `The setting ${path.join(".")} ${found}: ${issue.message.replace(/^Invalid \w+: /, "")}.${near}`;
}

function keysAt(path: string[]): string[] {
  if (path[0] === "tables") return Object.keys(userSqlSections.tables.unwrap().valueType.shape);
  const prefix = path.map((key) => `${key}.`).join("");
  const names = settingNames().filter((name) => name.startsWith(prefix));
  return [...new Set(names.map((name) => name.split(".")[path.length]!))];
}
