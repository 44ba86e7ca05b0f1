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
  /**
   * Visits the cohorts that were running or waiting at a time, which is no later than the end. A large cluster has a
   * hundred thousand at each, so one object stands for them in turn.
   */
  eachAt(time: number, visit: (cohort: Readonly<Cohort>) => void): void;
  /** The same as it was known at an earlier end. */
  until(end: number): Backlog;
}

/** `columns` are sorted by `since`. Asking for times in rising order is fastest. */
export function backlogOf(isQueue: boolean, columns: Record<keyof Cohort, ArrayLike<number>>): Backlog {
  const { isRunning, since, started, ended, limit, amount } = columns;
  /** The first `count` are the rows that may still be there. Those from `next` on have not come yet. */
  const rows = new Int32Array(since.length);
  let [lastTime, next, count] = [-Infinity, 0, 0];

  function visitAt(time: number, end: number, visit: (cohort: Cohort) => void): void {
    if (time < lastTime) [next, count] = [0, 0];
    lastTime = time;
    while (next < since.length && since[next]! <= time) rows[count++] = next++;
    const cohort: Cohort = {
      isRunning: false,
      since: NaN,
      started: NaN,
      ended: NaN,
      limit: NaN,
      amount: NaN,
    };
    let kept = 0;
    for (let place = 0; place < count; place++) {
      const row = rows[place]!;
      cohort.isRunning = isRunning[row] === 1;
      if (!(ended[row]! > time && (cohort.isRunning || started[row]! > time))) continue;
      rows[kept++] = row;
      cohort.since = since[row]!;
      cohort.started = started[row]! <= end ? started[row]! : Infinity;
      cohort.ended = ended[row]! <= end ? ended[row]! : Infinity;
      cohort.limit = limit[row]!;
      cohort.amount = amount[row]!;
      visit(cohort);
    }
    count = kept;
  }

  const knownUntil = (end: number): Backlog => ({
    isQueue,
    eachAt: (time, visit) => visitAt(Math.min(time, end), end, visit),
    until: (earlier) => knownUntil(Math.min(earlier, end)),
  });
  return knownUntil(Infinity);
}
