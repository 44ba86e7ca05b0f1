// What one stage reads, writes and runs, as a script of SQL.

import { isDeepStrictEqual } from "node:util";
import { TracecastError } from "../errors.js";
import { datasetsOf, inputsOf } from "../runner/datasets.js";
import { stagesReadBy } from "../runner/lineage.js";
import { loadTask } from "../runner/perform.js";
import type { RunRequest } from "../runner/request.js";
import { selectStages } from "../runner/select.js";
import { outputsOf, type Stage } from "../runner/stage.js";
import { stageStatuses } from "../runner/status.js";
import { findStore } from "../runner/store.js";
import type { Unit } from "../runner/unit.js";
import { readStage } from "../runner/work.js";
import { viewsOf } from "../stages/run-queries.js";
import { comment, commentedOut, type Explain, type Explained, scriptOf } from "../stages/script.js";
import { openingStatements } from "../tables/database.js";
import { version as duckdbVersion, quotedIdentifier } from "../tables/duckdb.js";
import { placeOf } from "../tables/query.js";
import { flatten } from "./flatten.js";

const list = (title: string, items: string[]): string[] =>
  items.length === 0 ? [`${title}: none`] : [`${title}:`, ...items.map((item) => `  ${item}`)];

/** `name` is a stage, or a table that one writes. `key` picks one of its units. */
export async function showStage(request: RunRequest, name: string, key?: string): Promise<string[]> {
  const { stages, out } = request;
  const stage =
    stages.find((each) => each.name === name) ??
    stages.find((each) => outputsOf(each).some((query) => query.name === name));
  // Its refusal names the stages that there are.
  if (!stage || /^\+|\+$/.test(name)) selectStages(stages, [name.replaceAll("+", "")]);
  if (!stage) throw new TracecastError("usage", "show takes one stage, without a +.");
  const outputs = outputsOf(stage).map((query) => query.name);
  const result = outputs.includes(name)
    ? name
    : ((stage.openStore ? outputs[0] : outputs.at(-1)) ?? stage.queries.at(-1)?.name);

  const needs = stagesReadBy(stage, stages).map((need) => ({ need, units: readStage(out, need) }));
  const upstream = needs.flatMap(({ units }) => units ?? []);
  const missing = stage.isReview ? undefined : needs.find(({ units }) => !units)?.need;
  const all = missing ? [] : await stage.plan(datasetsOf(upstream), findStore(out, request.source));
  const work = chosen(all, stage, key).map((unit) => ({ unit, inputs: inputsOf(unit, upstream) }));
  const { reasons } = (await stageStatuses({ ...request, select: [`+${stage.name}`] })).find(
    (status) => status.name === stage.name,
  )!;

  const read = work[0] ? Object.keys(await viewsOf(work[0].unit, work[0].inputs)) : [];
  const inputs = needs.map(({ need }) => {
    const tables = outputsOf(stages.find((each) => each.name === need)!)
      .map((query) => query.name)
      .filter((table) => read.includes(table) || read.includes(`files.${table}`));
    return tables.some((table) => table !== need) ? `${need} (${tables.join(", ")})` : need;
  });
  const sources = work.flatMap(({ unit }) => unit.source ?? []);
  const header = [
    `Stage ${stage.name}: ${reasons.length === 0 ? "up to date" : `stale: ${reasons.slice(0, 3).join("; ")}`}`,
    `Pipeline: ${request.file}`,
    ...list("Inputs", [
      ...inputs,
      ...sources.slice(0, 3),
      ...(sources.length > 3 ? [`and ${sources.length - 3} more files`] : []),
    ]),
    ...list("Outputs", outputs),
    ...list("Settings", sharedSettings(work.map(({ unit }) => unit))),
    ...list("Checks", checksOf(stage, work[0]?.unit)),
    ...(all.length > 1 ? [`Units: ${all.length}, such as "${all[0]!.key}". --unit picks one.`] : []),
    "",
  ];

  const explained = await explainAll(work, result);
  if (explained) {
    const version = `tracecast runs this on DuckDB ${duckdbVersion()}.`;
    return [...[...header, version].map(comment), ...(await scriptOf(explained, result!))];
  }
  const written = datasetsOf(
    (readStage(out, stage.name) ?? []).filter((unit) => (key ?? unit.key) === unit.key),
  );
  const files = result === undefined ? undefined : written[result];
  const why = missing
    ? `Its SQL cannot run until ${missing} is built in ${out}, as --select +${stage.name} does.`
    : work[0]
      ? `Code (${work[0].unit.task}) prepares what its SQL reads, so that is only shown.${files ? " The script gives the rows that the stage last wrote." : ""}`
      : "It has nothing to run.";
  return [
    ...[...header, why].map(comment),
    ...commentedOut(stage.queries),
    ...(files
      ? [
          "",
          `${openingStatements({ views: { [result!]: files } })[0]!.replace("CREATE VIEW", "CREATE OR REPLACE TEMP VIEW")};`,
          `FROM ${quotedIdentifier(result!)};`,
        ]
      : []),
  ];
}

/** Undefined unless SQL alone can make the result. Only a run knows a malformed row's line. */
async function explainAll(
  work: Omit<Explained, "steps">[],
  result?: string,
): Promise<Explained[] | undefined> {
  const explained: Explained[] = [];
  for (const each of work) {
    const { explain } = await loadTask<{ explain?: Explain }>(each.unit.task);
    const isStandIn = "opened_as" in each.unit.settings && !each.unit.source;
    if (!explain || isStandIn || result === "file_rejects") return undefined;
    explained.push({ ...each, steps: await explain(each.unit) });
  }
  return explained.length > 0 ? explained : undefined;
}

function chosen(units: Unit[], { name }: Stage, key?: string): Unit[] {
  if (key === undefined) return units;
  const unit = units.find((each) => each.key === key);
  if (unit) return [unit];
  const keys = units.slice(0, 20).map((each) => `"${each.key}"`);
  throw new TracecastError(
    "usage",
    `${name} has no unit "${key}". It has ${keys.join(", ") || "none yet"}${units.length > keys.length ? " and more" : ""}.`,
  );
}

/** Those on which no two of the units differ. */
function sharedSettings(units: Unit[]): string[] {
  const all = units.map(({ settings }) => flatten(settings));
  const names = new Set(all.flatMap((settings) => Object.keys(settings)));
  return [...names].flatMap((name) => {
    const values = all.flatMap((settings) =>
      settings[name] === undefined || settings[name] === null ? [] : [settings[name]],
    );
    return values.every((value) => isDeepStrictEqual(value, values[0]))
      ? `${name} = ${JSON.stringify(values[0] ?? null)}`
      : [];
  });
}

function checksOf({ audit, queries }: Stage, unit?: Unit): string[] {
  return [...(unit?.queries ?? queries), ...(audit?.queries ?? [])]
    .filter(({ kind }) => ["audit", "refusal", "warning", "notice"].includes(kind))
    .map(({ kind, file }) => `${placeOf(file)} (${kind})`);
}
