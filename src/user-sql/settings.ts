import { z } from "zod";
import { count, name, type Parsed } from "../setting-types.js";

export const userSqlSections = {
  tables: z
    .record(
      z.string(),
      z.strictObject(
        {
          sql: name,
          forecast: z.boolean().default(false),
          alert: z.boolean().default(false),
          step_s: count(1e9).optional(),
        },
        {
          error: (issue) =>
            issue.code === "invalid_type" ? "expected its file, as in {sql: big_jobs.sql}" : undefined,
        },
      ),
    )
    .default({}),
  audits: z.array(name, { error: "expected a list of files, as in [no_giant_jobs.sql]" }).default([]),
};

export type UserSqlSettings = Parsed<typeof userSqlSections>;
