import { queriesIn } from "../../tables/query.js";
import { type Layout, number, optional, text, time } from "../reading/layout.js";

const sql = queriesIn("formats/task-table");

export const TASKS: Layout = {
  columns: [
    optional(text("job", "job_id")),
    optional(text("task", "task_id", "task_index")),
    time("submit", "submit_time", "submitted", "submitted_at"),
    optional(time("start", "start_time", "started", "started_at")),
    optional(time("end", "end_time", "ended", "ended_at", "finish_time", "finished_at")),
    number("cpu", "cpus", "cpu_request", "cpu_requested", "requested_cpu"),
    optional(number("memory", "memory_request", "memory_requested", "requested_memory")),
    optional(number("gpu", "gpus", "gpu_request")),
    optional(number("cpu_used", "used_cpu", "cpu_usage")),
    optional(number("memory_used", "used_memory", "memory_usage")),
    optional(number("cpu_peak")),
    optional(number("memory_peak")),
    optional(text("machine", "machine_id", "node", "host")),
    optional(text("owner", "user")),
    optional(text("name", "job_name")),
    ...["state", "nodes", "limit_s", "account", "partition", "qos"].map((name) => optional(text(name))),
  ],
  queries: [sql.macros("values"), sql.temporary("read", "parsed_rows"), sql.notice("notices")],
};

/** Words that exports use for each column. An earlier column takes its name first. */
export const TASK_WORDS = {
  submit: /submi|creat|queued/,
  start: /start|launch|began|begin/,
  end: /(^|_)end|finish|complet|stop/,
  cpu_used: /(?=.*(cpu|core))(?=.*(used|usage|util))/,
  memory_used: /(?=.*mem)(?=.*(used|usage|rss))/,
  gpu: /gpu/,
  cpu: /cpu|core/,
  memory: /mem/,
  task: /task|pod|instance|index/,
  job: /job|workload|stage|app/,
  owner: /user|owner|namespace/,
};
