/** A benchmark's figures, printed as its last line. */
export interface Figures {
  /** The peer's time over ours, from one run. */
  speedup: number;
  [name: string]: unknown;
}

export type Benchmark = () => Promise<Figures>;

/** Three significant digits, which is more than a timing repeats to. */
export function rounded(value: number): number {
  return Number(value.toPrecision(3));
}

export function median(values: number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
