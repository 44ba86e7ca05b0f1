import { TracecastError } from "../errors.js";
import { METRICS } from "../forecast/forecast-stages.js";
import { outputsOf, type Stage } from "../runner/stage.js";
import type { Datasets, Json, Unit } from "../runner/unit.js";
import { remembering } from "../stages/remembering-stage.js";
import { sqlStage } from "../stages/sql-stage.js";
import { type Query, queriesIn } from "../tables/query.js";
import type { Rule } from "./settings.js";

const sql = queriesIn("alerts");
export const USER_FINDINGS = "user_findings";

/** Each kind of input gives `extent`, `holes` and `changes`. */
const INPUTS = {
  jobs: { tables: ["attempts", "coverage"], queries: [sql.macros("inputs/jobs")] },
  fleet: { tables: ["machine_usage"], queries: [sql.macros("inputs/fleet"), sql.view("inputs/holes")] },
  series: {
    tables: ["series", "series_index"],
    queries: [sql.macros("inputs/series"), sql.view("inputs/holes")],
  },
};
export type InputKind = keyof typeof INPUTS;

interface Check {
  /** Under `sql/alerts/rules/`. It gives a `finding` for each alert. */
  query: string;
  rules: Rule[];
  /** That it reads beside the input's. It is passed over without them. */
  tables: string[];
  /** The views that it reads. */
  views?: Query[];
}

const HISTORY = ["forecast_history", "series_index"];
const JUDGED = sql.temporary("judged_forecasts");
const ERRORS = [JUDGED, sql.temporary("night_errors")];
const check = (rule: Rule, tables: string[] = [], views: Query[] = []): Check => ({
  query: rule,
  rules: [rule],
  tables,
  views,
});

const CHECKS: Check[] = [
  { query: "capacity", rules: ["full", "filling"], tables: ["outlook"] },
  check("long_waits", ["attempts"]),
  check("stale_input"),
  check("input_hole"),
  check("shrunk_input"),
  check("few_requests", ["attempts"]),
  check("outside_forecast", HISTORY, [JUDGED]),
  check("worse_than_backtest", [...HISTORY, "backtests"], ERRORS),
  check("worse_than_naive", HISTORY, ERRORS),
  { query: "machines", rules: ["machine_hot", "machine_silent"], tables: ["machine_watchlist"] },
  { query: "users_rules", rules: [], tables: [USER_FINDINGS] },
];

function queriesOf(kind: InputKind, checks: Check[]): Query[] {
  return [
    ...METRICS,
    sql.macros("macros"),
    ...INPUTS[kind].queries,
    sql.table("input_size"),
    ...new Set(checks.flatMap(({ views = [] }) => views)),
    ...checks.map(({ query }) => sql.view(`rules/${query}`, findingsOf(query))),
    sql.read("read_users_rules"),
    sql.table("alerts"),
  ];
}

// A user's table cannot have such a name.
const findingsOf = (query: string): string => `_${query}`;

/** Checks each of `rules` whose tables are built. `freshness` are the settings of that stage. */
export function alertStage(kind: InputKind, rules: string[], freshness: Json, others: Stage[]): Stage {
  const read = new Set([...INPUTS[kind].tables, "fleet_hourly", ...CHECKS.flatMap(({ tables }) => tables)]);
  function plan(inputs: Datasets): Unit[] {
    const missing = INPUTS[kind].tables.find((table) => !(table in inputs));
    if (missing)
      throw new TracecastError("usage", `alerts reads ${missing}, which is not built. Use --select +alerts.`);
    const checks = CHECKS.filter(({ tables }) => tables.every((table) => table in inputs));
    return [
      {
        key: "alerts",
        task: "alerts/check-rules.js",
        queries: queriesOf(kind, checks),
        settings: {
          rules,
          checkable: checks.flatMap((each) => each.rules),
          findings: checks.map(({ query }) => findingsOf(query)),
          freshness,
        },
      },
    ];
  }
  return remembering({
    name: "alerts",
    needs: others
      .filter((stage) => stage.name === "freshness" || outputsOf(stage).some(({ name }) => read.has(name)))
      .map(({ name }) => name),
    queries: queriesOf(kind, CHECKS),
    isTable: true,
    isReview: true,
    plan,
  });
}

/** Gives each person that the input names a pseudonym. A table of series names none. */
export function pseudonymStages(kind: InputKind): Stage[] {
  if (kind === "series") return [];
  const stage = sqlStage({
    queries: [
      sql.macros("pseudonyms/macros"),
      sql.view(`pseudonyms/${kind}`, "people"),
      sql.table("pseudonyms/pseudonyms"),
    ],
    needs: kind === "jobs" ? ["attempts", "jobs"] : ["machine_sizes"],
  });
  // Like an audit it goes along with any selection that rests on the names, so that none is shown before it has one.
  return [{ ...remembering(stage), isAudit: true }];
}
