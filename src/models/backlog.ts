// The attempts that run or wait at a cutoff. Times are in buckets, so bucket i spans i to i + 1.

/** Attempts that are in the same state from and until the same times. What has not happened is infinite. */
export interface Cohort {
  isRunning: boolean;
  /** When it began to run, or to wait. */
  since: number;
  started: number;
  ended: number;
  limit: number;
  amount: number;
}

/** It offers no way to learn what happened after its own end. */
export interface Backlog {
  /** The series is of what waits, and not of what runs. */
  isQueue: boolean;
  /** The cohorts that were running or waiting at a time, which is no later than the end. */
  at(time: number): Cohort[];
  /** The same as it was known at an earlier end. */
  until(end: number): Backlog;
}

/** `columns` are sorted by `since`. Asking for times in rising order is fastest. */
export function backlogOf(isQueue: boolean, columns: Record<keyof Cohort, ArrayLike<number>>): Backlog {
  const { isRunning, since, started, ended, limit, amount } = columns;
  let [lastTime, next, alive] = [-Infinity, 0, [] as number[]];

  function rowsAt(time: number): number[] {
    if (time < lastTime) [next, alive] = [0, []];
    lastTime = time;
    const isAlive = (row: number): boolean =>
      ended[row]! > time && (isRunning[row] === 1 || started[row]! > time);
    alive = alive.filter(isAlive);
    for (; next < since.length && since[next]! <= time; next++) if (isAlive(next)) alive.push(next);
    return alive;
  }

  function knownUntil(end: number): Backlog {
    const known = (time: number): number => (time <= end ? time : Infinity);
    return {
      isQueue,
      at: (time) =>
        rowsAt(Math.min(time, end)).map((row) => ({
          isRunning: isRunning[row] === 1,
          since: since[row]!,
          started: known(started[row]!),
          ended: known(ended[row]!),
          limit: limit[row]!,
          amount: amount[row]!,
        })),
      until: (earlier) => knownUntil(Math.min(earlier, end)),
    };
  }
  return knownUntil(Infinity);
}
