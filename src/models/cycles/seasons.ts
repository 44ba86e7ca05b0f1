/**
 * The short cycle that a model builds on, and a long one that holds it. The calendar's serve unless the series' strongest is
 * another, since a day's shape holds an hour's, and a faint week still helps.
 */
export function seasonsOf(cycles: number[], calendar: number[]): number[] {
  const [strongest] = cycles;
  if (strongest === undefined) return calendar;
  if (cycles.some((length) => calendar.includes(length) && length % strongest === 0)) return calendar;
  const long = cycles.find((length) => length > strongest && length % strongest === 0);
  return long ? [strongest, long] : [strongest];
}
