// What a table may say of a machine beside its usage.

import { number, optional } from "./reading/layout.js";

/** Its size, and what it reads when full. */
export const SIZE_COLUMNS = [
  number("cores", "vcpus", "cpu_count", "num_cpus"),
  number("memory_gib", "memory_gb", "ram_gib", "ram_gb"),
  number("cpu_capacity"),
  number("memory_capacity"),
].map(optional);
