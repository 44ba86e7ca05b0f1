import type { Settings } from "./settings.js";

/** Where a setting stands, such as `["machines", "inventory"]`. */
type Keys = string[];

const FIXED = [
  "forecast.events",
  "forecast.outside",
  "machines.inventory",
  "metrics.path",
  "limits.spill_folder",
];

/** The settings that name a file or a folder, other than the source and `out`. `holder` has `path` under the last of `keys`. */
export function pathsIn(settings: Partial<Settings>): { keys: Keys; holder: object; path: string }[] {
  const places: Keys[] = [
    ...FIXED.map((key) => key.split(".")),
    ...Object.keys(settings.tables ?? {}).map((name) => ["tables", name, "sql"]),
    ...(Array.isArray(settings.audits) ? Object.keys(settings.audits) : []).map((index) => ["audits", index]),
  ];
  return places.flatMap((keys) => {
    const holder = keys
      .slice(0, -1)
      .reduce<object>((outer, key) => Object(Reflect.get(outer, key)), settings);
    const path: unknown = Reflect.get(holder, keys.at(-1)!);
    return path && typeof path === "string" ? { keys, holder, path } : [];
  });
}
