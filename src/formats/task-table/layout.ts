import { queriesIn } from "../../tables/query.js";
import { type Column, type Layout, number, optional, text, time } from "../reading/layout.js";

const sql = queriesIn("formats/task-table");

export const TASKS: Layout = {
  columns: [
    optional(text("job", "job_id")),
    optional(text("task", "task_id", "task_index")),
    time("submit", "submit_time", "submitted", "submitted_at", "creation_time"),
    ...[
      time("start", "start_time", "started", "started_at", "scheduled_time"),
      time("end", "end_time", "ended", "ended_at", "finish_time", "finished_at", "deletion_time"),
      number("wait_time", "wait_s"),
      number("run_time", "run_s", "runtime_s", "duration_s"),
      number(
        "cpu",
        "cpus",
        "cpu_request",
        "cpu_requested",
        "requested_cpu",
        "cpus_req",
        "cpu_num",
        "num_cpus",
        "processors_req",
      ),
      number("memory", "memory_request", "memory_requested", "requested_memory"),
      number("gpu", "gpus", "gpu_request", "gpus_req", "gpu_num", "num_gpu", "num_gpus"),
      text("nodes", "nodes_req", "node_num", "num_nodes"),
      { name: "replicas", kind: "number", isMappedOnly: true } satisfies Column,
      number("cpu_used", "used_cpu", "cpu_usage"),
      number("memory_used", "used_memory", "memory_usage"),
      number("cpu_peak"),
      number("memory_peak"),
      text("machine", "machine_id", "node", "host"),
      text("owner", "user"),
      text("name", "job_name"),
      ...["state", "limit_s", "account", "partition", "qos"].map((name) => text(name)),
    ].map(optional),
  ],
  oneOf: ["cpu", "gpu", "nodes"],
  queries: [sql.macros("values"), sql.temporary("read", "parsed_rows"), sql.notice("notices")],
};
