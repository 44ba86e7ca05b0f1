/** Settings by their dotted names. */
export function flatten(section: object, prefix = ""): Record<string, unknown> {
  const entries = Object.entries(section).flatMap(([key, value]: [string, unknown]) =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.entries(flatten(value, `${prefix}${key}.`))
      : [[prefix + key, value]],
  );
  return Object.fromEntries(entries);
}
