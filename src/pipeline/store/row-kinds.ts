// What the store needs to know of a stage's raw files. Each name is that of a query under `sql/`.

export interface RowKind {
  /** For one file's `Span`. Without it the stage retains nothing. */
  span?: string;
  /** How to make what remains of a file that later ones replace in part. Without it they replace it whole. */
  remainder?: { dataset: string; sql: Record<string, string> };
  /** How to tell this source's rows from another's. */
  sample?: { observations: string; compare: string; tolerance?: number };
}

const store = (name: string): string => `store/${name}.sql`;
const [REQUESTS, VALUES] = [store("compare_requests"), store("compare_values")];
const INSTANCES = "sources/alibaba-2018/batch_instance";
/** Two exports of a machine's usage seldom sample it at the same moments. */
const USAGE_SAMPLE = { observations: store("observations/usage"), compare: VALUES, tolerance: 0.05 };

export const ROW_KINDS = {
  runs: {
    span: store("spans/runs"),
    remainder: {
      dataset: "listed_runs",
      sql: {
        listed_runs: store("runs/listed_runs"),
        file_jobs: "runs/file_jobs.sql",
        remaining_totals: "runs/file_totals.sql",
        file_totals: store("runs/file_totals"),
      },
    },
    sample: { observations: store("observations/runs"), compare: REQUESTS },
  },
  instances: {
    span: store("spans/jobs"),
    remainder: {
      dataset: "instances",
      sql: {
        instances: store("instances/instances"),
        raw: store("instances/raw"),
        file_jobs: `${INSTANCES}/file_jobs.sql`,
        file_totals: `${INSTANCES}/file_totals.sql`,
      },
    },
  },
  usage: {
    span: store("spans/machines"),
    remainder: {
      dataset: "machine_parts",
      sql: { machine_parts: store("usage/machine_parts"), file_machines: "machines/usage/file_machines.sql" },
    },
    sample: USAGE_SAMPLE,
  },
  // The one file holds all of each series.
  series: { sample: { observations: store("observations/series"), compare: VALUES, tolerance: 0.001 } },
  // Google's parts, whose numbers fix their spans.
  task_events: {
    span: store("spans/jobs"),
    sample: { observations: store("observations/events"), compare: REQUESTS },
  },
  job_events: { span: store("spans/jobs") },
  task_usage: { span: store("spans/machines"), sample: USAGE_SAMPLE },
  machine_events: { span: store("spans/none") },
} satisfies Record<string, RowKind>;
