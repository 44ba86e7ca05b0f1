import { availableParallelism } from "node:os";
import { z } from "zod";
import { count, type Parsed } from "../setting-types.js";

export const runnerSections = {
  workers: count(256).default(Math.min(availableParallelism(), 256)),
  executor: z.enum(["local", "slurm"]).default("local"),
  slurm: z
    .strictObject({
      partition: z.string().min(1).optional(),
      account: z
        .union([z.string().min(1), z.int()])
        .transform(String)
        .optional(),
      time: z
        .union([count(1e7), z.string().regex(/^(\d+-)?\d+(:\d+){0,2}$/)], {
          error: "expected minutes, or a time such as 2:30:00",
        })
        .transform(String)
        .default("1:00:00"),
      memory_mb: z.int().min(200).max(1e8).default(4000),
      cpus: count(256).default(1),
      max_tasks: count(1e6).default(50),
      max_array: count(4e6).optional(),
      retries: z.int().min(0).max(100).default(2),
      pack_s: z.number().positive().default(30),
      in_place_s: z.number().min(0).default(5),
      wait_s: z.number().positive().default(86_400),
      blocked_s: z.number().positive().default(3600),
      options: z.array(z.string().regex(/^--\w/, "expected an option such as --qos=long")).default([]),
    })
    .prefault({}),
  limits: z
    .strictObject({
      memory_mb: z.int().min(100).max(1e8).optional(),
      spill_folder: z.string().min(1).optional(),
      min_free_mb: z.int().min(0).max(1e12).default(100),
      unpacked_gb: z.number().positive().optional(),
      piece_mb: z.number().positive().max(1e6).default(256),
      batch_rows: count(1e12).default(5_000_000),
    })
    .prefault({}),
};

export type RunnerSettings = Parsed<typeof runnerSections>;
