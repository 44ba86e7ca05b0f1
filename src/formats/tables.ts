import { CPU, MEMORY, type TableDescription, UTC } from "../tables/description.js";

export const INPUT_TABLES: Record<string, TableDescription> = {
  source_files: {
    grain: "raw file of a log",
    time: "last_at",
    columns: {
      source_table: ["", "What kind of file it is."],
      file: ["", "Its name, or `NAME@DIGEST` for what is retained of an earlier content."],
      part: ["", "Its number, in Google's trace."],
      rows: ["rows", "Those that were read. In a log of attempts, its attempts."],
      rows_without_id: ["rows", "Left out of labels."],
      rows_ending_before_start: ["rows", "Left out of durations and usage."],
      first_at: [UTC, "The start of the time that it covers."],
      last_at: [UTC, "The end."],
      submits: ["requests", "As it lists them, for the audits. One that two dumps list counts in both."],
      cpu: [CPU, "What those ask for."],
      memory: [MEMORY, "What those ask for."],
    },
  },
  coverage: {
    grain: "stretch of time that a log covers without a hole",
    time: "ends_at",
    columns: {
      first_part: ["", "Of `task_events`, in Google's trace."],
      last_part: ["", "The same."],
      starts_at: [UTC, "Its start."],
      ends_at: [UTC, "Its end."],
    },
  },
  rejects: {
    grain: "malformed row that `source.max_reject_share` let pass",
    columns: {
      file: ["", "Its file."],
      line: ["", "Its line. In Parquet, its row."],
      reason: ["", "What is wrong with it."],
      text: ["", "The line's first 120 characters."],
      file_rows: ["rows", "In the file, or in a file read in pieces, up to there."],
    },
  },
};
