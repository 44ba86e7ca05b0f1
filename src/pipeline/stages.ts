// Joins the parts' stages into a pipeline's.

import { alertStage, pseudonymStages } from "../alerts/alert-stages.js";
import { rulesOf } from "../alerts/settings.js";
import { FLEET_SERIES, fleetStages } from "../demand/fleet-stages.js";
import { labelStages } from "../demand/label-stages.js";
import { loadStages } from "../demand/load-stages.js";
import { outlookStages } from "../demand/outlook-stages.js";
import { requestStages } from "../demand/request-stages.js";
import { seriesStage } from "../demand/series-stage.js";
import { stragglerStages } from "../demand/straggler-stages.js";
import { forecastStages } from "../forecast/forecast-stages.js";
import { type ForecastHistory, historyStages, SERIES_HISTORY } from "../forecast/history-stages.js";
import { scoreStages } from "../forecast/score-stages.js";
import { inputChecks } from "../formats/input-checks.js";
import { requestUnits } from "../formats/list.js";
import { sideTableStages } from "../formats/side-tables/stages.js";
import { MACHINE_HISTORY, machineStages } from "../machines/machine-stages.js";
import { usageStages } from "../machines/usage-stages.js";
import { HEADLINES, reportStages } from "../report/report-stage.js";
import { outputsOf, type Stage } from "../runner/stage.js";
import type { Unit } from "../runner/unit.js";
import { withUnits } from "../stages/sql-stage.js";
import { withUserStages } from "../user-sql/user-stages.js";
import { CATALOGUED, describeTable } from "./catalogue.js";
import type { Pipeline } from "./load-pipeline.js";
import { madeWith } from "./made-with.js";
import { inputKindOf, settingsTaker, targetsMachines } from "./settings.js";

/** A pipeline's stages, each after those that it needs. `change` may leave some out, or put others in their place. */
export async function stagesOf(
  pipeline: Pipeline,
  change: (stage: Stage) => Stage | [] = (stage) => stage,
): Promise<Stage[]> {
  const { settings, format, source } = pipeline;
  const own = format.stages(pipeline);
  const ingests = own.filter(({ needs }) => needs.length === 0);
  const all = [
    ...ingests,
    ...inputChecks(settings, ingests, targetsMachines(settings)),
    ...own.filter((stage) => !ingests.includes(stage)),
    ...sideTableStages({ ...settings.forecast, inventory: format.usage && settings.machines.inventory }),
    ...(format.usage ? usageStages(format.usage, settings.machines.inventory !== undefined) : []),
    ...modelStages(pipeline),
    ...(settings.pseudonyms ? pseudonymStages(inputKindOf(settings)) : []),
  ];
  const ours = all.flatMap(change);
  const tablesOf = (some: Stage[]): string[] => some.flatMap(outputsOf).map(({ name }) => name);
  const kept = new Set(tablesOf(ours));
  const absent = tablesOf(all).filter((table) => !kept.has(table));
  const reserved = ["report", "input_size", HEADLINES, ...CATALOGUED];
  const analyses = await withUserStages(ours, settings, { reserved, absent });
  const stages = [
    ...analyses,
    alertStage(inputKindOf(settings), rulesOf(settings), settings.freshness, analyses),
  ];
  const units = requestUnits(settings.source);
  const take = settingsTaker(settings);

  return [...stages, ...reportStages({ source, settings, units }, stages)].map((stage) => {
    const { audit, whenEmpty } = stage;
    const descriptions: Record<string, string> = {};
    for (const { name, text } of outputsOf(stage)) {
      const described = text ? { table: name, columns: {} } : describeTable(name, units);
      if (described) descriptions[name] = JSON.stringify(described);
    }
    const complete = (unit: Unit): Unit => ({ ...unit, settings: take(unit), descriptions });
    return {
      ...withUnits(stage, complete),
      audit: audit && complete(audit),
      whenEmpty: whenEmpty && (() => complete(whenEmpty())),
    };
  });
}

function modelStages({ settings, format: { jobs } }: Pipeline): Stage[] {
  const kept = (history: ForecastHistory): Stage[] =>
    historyStages(history, madeWith(history, settings), settings.history.runs);
  const hasSeries = Object.values(settings.tables).some(({ forecast }) => forecast);
  if (targetsMachines(settings)) {
    const { forecast } = settings.machines;
    const hasTotals = forecast && settings.load.forecast;
    const series = (): Stage[] => [
      ...forecastStages(settings, { hasClasses: false, hasOwnSeries: hasSeries }),
      ...scoreStages({ ...settings, comparison: undefined }),
      ...kept(SERIES_HISTORY),
    ];
    return [
      ...machineStages(settings),
      ...(forecast ? [...kept(MACHINE_HISTORY), ...fleetStages(settings)] : []),
      ...(hasTotals ? [FLEET_SERIES, ...series(), ...outlookStages("fleet")] : hasSeries ? series() : []),
    ];
  }
  return [
    ...(jobs
      ? [
          ...labelStages(jobs),
          ...stragglerStages(settings),
          ...loadStages(jobs, settings),
          ...requestStages(jobs, settings),
          seriesStage(settings),
        ]
      : []),
    ...forecastStages(settings, { hasClasses: jobs !== undefined, hasOwnSeries: hasSeries || !jobs }),
    ...scoreStages(settings),
    ...(jobs ? outlookStages("jobs") : []),
    ...kept(SERIES_HISTORY),
  ];
}
