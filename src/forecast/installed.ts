// The setting `capacity.installed`: one set of sizes, or a list of them for groups and from dates.

import { z } from "zod";

const RESOURCES = ["cpu", "memory", "gpu", "nodes"] as const;
/** The columns of `attempts` by which a cluster's machines can be divided. */
const SIZED_COLUMNS = ["partition", "qos", "account", "owner"] as const;
export const GROUP_COLUMNS = [...SIZED_COLUMNS, "state", "priority", "task_name", "job_id"] as const;

const amount = z.number().min(0).max(1e18).optional();
const group = z.union([z.string().min(1), z.int()]).optional();

const entry = z
  .strictObject({
    ...{ cpu: amount, memory: amount, gpu: amount, nodes: amount },
    ...{ partition: group, qos: group, account: group, owner: group },
    from: z.iso.date().optional(),
  })
  .refine((given) => RESOURCES.some((name) => name in given), "expected a size for cpu, memory, gpu or nodes")
  .refine(
    (given) => SIZED_COLUMNS.filter((name) => name in given).length < 2,
    "an entry names one group at most",
  );

type Entry = z.infer<typeof entry>;

export type Size = {
  resource: (typeof RESOURCES)[number];
  group_by: string;
  group_name: string;
  /** The local date from which it holds. */
  day: string | null;
  installed: number;
};

export function sizesOf(given: Entry | Entry[] = []): Size[] {
  return [given].flat().flatMap((sizes) => {
    const column = SIZED_COLUMNS.find((name) => name in sizes);
    const place = {
      group_by: column ?? "all",
      group_name: column ? String(sizes[column]) : "all",
      day: sizes.from ?? null,
    };
    return RESOURCES.flatMap((resource) =>
      resource in sizes ? { resource, ...place, installed: sizes[resource]! } : [],
    );
  });
}

export const installedSetting = z
  .union([entry, z.array(entry)], {
    error:
      "expected sizes such as {cpu: 9216, gpu: 64}, or a list such as [{cpu: 512, partition: big, from: 2026-03-04}]",
  })
  .refine((given) => {
    const keys = sizesOf(given).map(({ installed, ...key }) => JSON.stringify(key));
    return new Set(keys).size === keys.length;
  }, "two entries give the size of one resource for the same group and date");
