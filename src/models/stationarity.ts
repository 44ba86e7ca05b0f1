/**
 * Whether every root of x[t] = Σ coefficients[k] x[t - k - 1] is smaller than `radius`. It runs the
 * Durbin-Levinson recursion backward: all partial autocorrelations must lie inside ±1 (Barndorff-Nielsen and
 * Schou, 1973).
 */
export function hasRootsWithin(coefficients: number[], radius: number): boolean {
  let current = scaleRoots(coefficients, 1 / radius);
  while (current.length > 0) {
    const partial = current.pop()!;
    if (!(Math.abs(partial) < 1)) return false;
    current = current.map((value, lag, all) => (value + partial * all.at(-1 - lag)!) / (1 - partial ** 2));
  }
  return true;
}

/** The coefficients of the recursion whose roots are `factor` times as large. */
export function scaleRoots(coefficients: number[], factor: number): number[] {
  return coefficients.map((value, lag) => value * factor ** (lag + 1));
}
