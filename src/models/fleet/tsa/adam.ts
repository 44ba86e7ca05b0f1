/** Moves `weights` in place, by about `rate` each. */
export type AdamStep = (weights: Float32Array, gradient: Float32Array, rate: number) => void;

const FIRST_DECAY = 0.9;
const SECOND_DECAY = 0.999;

/** Adam. Each array has its own moments and clock, since a unit may sit out epochs. */
export function adam(): AdamStep {
  const states = new Map<Float32Array, { first: Float32Array; second: Float32Array; steps: number }>();
  return (weights, gradient, rate) => {
    const { length } = weights;
    const state = states.get(weights) ?? {
      first: new Float32Array(length),
      second: new Float32Array(length),
      steps: 0,
    };
    states.set(weights, state);
    const { first, second } = state;
    state.steps++;
    const step = (rate * Math.sqrt(1 - SECOND_DECAY ** state.steps)) / (1 - FIRST_DECAY ** state.steps);
    for (let index = 0; index < length; index++) {
      const slope = gradient[index]!;
      first[index] = FIRST_DECAY * first[index]! + (1 - FIRST_DECAY) * slope;
      second[index] = SECOND_DECAY * second[index]! + (1 - SECOND_DECAY) * slope * slope;
      weights[index]! -= (step * first[index]!) / (Math.sqrt(second[index]!) + 1e-8);
    }
  };
}
