import { z } from "zod";
import type { InputKind } from "../alerts/alert-stages.js";
import { alertSections } from "../alerts/settings.js";
import { demandSections } from "../demand/settings.js";
import { forecastSections } from "../forecast/settings.js";
import { formatOf, sourceSection } from "../formats/list.js";
import { freshnessSections } from "../formats/settings.js";
import { machineSections } from "../machines/settings.js";
import { runnerSections } from "../runner/settings.js";
import type { Json, Unit } from "../runner/unit.js";
import { variablesOfQuery } from "../tables/query.js";
import { userSqlSections } from "../user-sql/settings.js";

/** Every setting of a pipeline, with its default. docs/settings.md describes them. */
export const settingsSchema = z
  .strictObject({
    source: sourceSection(),
    out: z.string().min(1).optional(),
    ...runnerSections,
    ...freshnessSections,
    ...demandSections,
    ...forecastSections,
    ...machineSections,
    ...userSqlSections,
    ...alertSections,
  })
  .refine(
    ({ source, forecast, comparison }) =>
      formatOf(source).jobs || formatOf(source).usage || !(forecast.models.includes("igru_sd") || comparison),
    {
      path: ["source", "format"],
      error: "igru_sd and its comparison need task logs, whose stragglers they split off",
    },
  )
  .refine(({ forecast }) => forecast.daily === "sum" || forecast.grain === "hourly", {
    path: ["forecast", "daily"],
    error: "days are trained only beside forecast.grain: hourly",
  });

export type Settings = z.infer<typeof settingsSchema>;

/** Whether the pipeline forecasts machines, not series. Most formats leave no choice. */
export function targetsMachines({ source, forecast }: Settings): boolean {
  const { jobs, usage } = formatOf(source);
  return usage !== undefined && (!jobs || forecast.target === "machines");
}

export const inputKindOf = (settings: Settings): InputKind =>
  targetsMachines(settings) ? "fleet" : formatOf(settings.source).jobs ? "jobs" : "series";

/** The dotted name of every setting. */
export function settingNames(schema: z.core.$ZodType = settingsSchema, prefix = ""): string[] {
  if (schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional)
    return settingNames(schema.unwrap(), prefix);
  if (!(schema instanceof z.ZodObject)) return [prefix.slice(0, -1)];
  return Object.entries(schema.shape).flatMap(([key, inner]) => settingNames(inner, `${prefix}${key}.`));
}

const valueAt = (section: unknown, name: string): unknown =>
  name.split(".").reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], section);

/** Returns a unit's own settings, with those of the pipeline that its SQL names. One that is not set is null. */
export function settingsTaker(settings: Settings): (unit: Unit) => Unit["settings"] {
  const known = new Set(settingNames());
  const all = { ...settings, source: { ...formatOf(settings.source).defaults, ...settings.source } };
  const named = new Map<string, string[]>();
  return ({ queries, settings: own }) => {
    const taken: Unit["settings"] = {};
    for (const query of queries) {
      const { file } = query;
      if (!named.has(file))
        named.set(
          file,
          variablesOfQuery(query).filter((name) => known.has(name)),
        );
      for (const name of named.get(file)!)
        if (valueAt(own, name) === undefined) taken[name] = (valueAt(all, name) ?? null) as Json;
    }
    return { ...taken, ...own };
  };
}
