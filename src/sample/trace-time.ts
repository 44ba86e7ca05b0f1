/** Trace times are microseconds, as in Google's files. */
export const SECOND_US = 1_000_000;
export const HOUR_US = 3600 * SECOND_US;
export const DAY_US = 24 * HOUR_US;

/** The window opens at 600 s, which is Sunday 2011-05-01 19:00 in New York. */
export const WINDOW_START_US = 600 * SECOND_US;

/** Usage is measured over aligned periods of this length, and the simulation advances by one at a time. */
export const PERIOD_US = 300 * SECOND_US;

/** The time of an event after the window. It is text because 2^63 - 1 does not fit a number. */
export const AFTER_WINDOW = "9223372036854775807";

/** At least 1, so that an effect always follows its cause. */
export function toMicroseconds(seconds: number): number {
  return Math.max(1, Math.round(seconds * SECOND_US));
}
