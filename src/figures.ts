// How numbers, spans of time and text read, in the terminal and in the report.

export function formatDuration(ms: number): string {
  const seconds = ms / 1000;
  if (seconds < 59.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

function numberFormat(options: Intl.NumberFormatOptions): (value: number | null) => string {
  return (value) => value?.toLocaleString("en-US", options) ?? "-";
}

export const whole = numberFormat({});
export const amount = numberFormat({ minimumSignificantDigits: 4, maximumSignificantDigits: 4 });
/** For a headline, where 4.200 could pass for thousands. */
export const rounded = (value: number | null): string =>
  numberFormat(Math.abs(value ?? 0) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 })(
    value,
  );
export const percent = numberFormat({ style: "percent", minimumFractionDigits: 1 });
/** For a sentence: 44%, and 0.31% for what would round to nothing. */
export const roundedShare = (value: number | null): string =>
  numberFormat({ style: "percent", ...(Math.abs(value ?? 0) < 0.1 && { maximumSignificantDigits: 2 }) })(
    value,
  );

export function fixed(value: number | null, decimals: number): string {
  return value?.toFixed(decimals) ?? "-";
}

const UNITS = [
  ["d", 86_400],
  ["h", 3600],
  ["min", 60],
  ["s", 1],
] as const;

/** A whole number of the largest unit that fits, such as "5 min". */
export function spanName(seconds: number): string {
  const [unit, size] = UNITS.find(([, length]) => seconds % length === 0)!;
  return `${seconds / size} ${unit}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: string[], most = 5): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** Shows control characters as escapes, so that text from a log cannot steer the terminal. */
export function printable(text: string): string {
  return text.replace(
    /\p{Cc}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
