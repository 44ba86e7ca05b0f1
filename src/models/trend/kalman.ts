// A structural time series (Harvey, 1989): a level that wanders, a damped slope, and noise that lingers. All variances
// are multiples of the noise's, which the filter estimates.

export interface Structure {
  /** Standard deviations of a day's change in the level and in the slope, and of the first slope. */
  level: number;
  slope: number;
  firstSlope: number;
  /** The shares of the slope and of the noise that are left a day later. */
  damping: number;
  memory: number;
}

/** The expected level, slope and noise, and their covariances. */
export interface State {
  level: number;
  slope: number;
  noise: number;
  ll: number;
  ls: number;
  ln: number;
  ss: number;
  sn: number;
  nn: number;
}

export interface Filtered {
  structure: Structure;
  state: State;
  /** The noise's. */
  variance: number;
  logLikelihood: number;
}

/** Moves the state on by a day. */
export function advance(state: State, { level, slope, damping, memory }: Structure): void {
  const { ll, ls, ln, ss, sn, nn } = state;
  state.level += state.slope;
  state.slope *= damping;
  state.noise *= memory;
  state.ll = ll + 2 * ls + ss + level ** 2;
  state.ls = damping * (ls + ss);
  state.ln = memory * (ln + sn);
  state.ss = damping ** 2 * ss + slope ** 2;
  state.sn = damping * memory * sn;
  state.nn = memory ** 2 * nn + 1 - memory ** 2;
}

/** `values` begin with a known one, which sets the level. NaN marks a gap. */
export function filter(values: Float64Array, structure: Structure): Filtered {
  const state = {
    level: values[0]!,
    slope: 0,
    noise: 0,
    ll: 1,
    ls: 0,
    ln: -1,
    ss: structure.firstSlope ** 2,
    sn: 0,
    nn: 1,
  };
  let [count, squares, logs] = [0, 0, 0];
  for (let day = 1; day < values.length; day++) {
    advance(state, structure);
    if (Number.isNaN(values[day])) continue;
    const [l, s, n] = [state.ll + state.ln, state.ls + state.sn, state.ln + state.nn];
    const [surprise, spread] = [values[day]! - state.level - state.noise, l + n];
    state.level += (l * surprise) / spread;
    state.slope += (s * surprise) / spread;
    state.noise += (n * surprise) / spread;
    state.ll -= (l * l) / spread;
    state.ls -= (l * s) / spread;
    state.ln -= (l * n) / spread;
    state.ss -= (s * s) / spread;
    state.sn -= (s * n) / spread;
    state.nn -= (n * n) / spread;
    count++;
    squares += surprise ** 2 / spread;
    logs += Math.log(spread);
  }
  const variance = squares / count;
  return { structure, state, variance, logLikelihood: -(logs + count * Math.log(variance || 1e-300)) / 2 };
}
