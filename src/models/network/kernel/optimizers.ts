import { flushTiny } from "./activations";
import { allocate, bytes, VECTOR } from "./memory";

export interface Optimizer {
  /** Moves the weights, and clears the gradients for the next batch. */
  step(weights: usize, gradients: usize, rate: f32): void;
}

export class Sgd implements Optimizer {
  constructor(private readonly count: i32) {}

  step(weights: usize, gradients: usize, rate: f32): void {
    const size = bytes(this.count);
    const scale = f32x4.splat(rate);
    for (let at: usize = 0; at < size; at += VECTOR) {
      const move = f32x4.mul(scale, v128.load(gradients + at));
      v128.store(weights + at, f32x4.sub(v128.load(weights + at), move));
      v128.store(gradients + at, f32x4.splat(0));
    }
  }
}

// The defaults of tf.train.adam.
const BETA1: f64 = 0.9;
const BETA2: f64 = 0.999;
const EPSILON: f32 = 1e-7;

/** Kingma and Ba (2015), Algorithm 1. */
export class Adam implements Optimizer {
  private readonly means: usize;
  private readonly squares: usize;
  private beta1Power: f32 = 1;
  private beta2Power: f32 = 1;

  constructor(private readonly count: i32) {
    this.means = allocate(1, count);
    this.squares = allocate(1, count);
  }

  step(weights: usize, gradients: usize, rate: f32): void {
    // Past this point a power no longer changes 1 − power, and would only sink into subnormals.
    if (this.beta1Power > 1e-9) this.beta1Power *= f32(BETA1);
    if (this.beta2Power > 1e-9) this.beta2Power *= f32(BETA2);
    const meanScale = f32x4.splat(rate / (1 - this.beta1Power));
    const squareScale = f32x4.splat(1 / (1 - this.beta2Power));
    const size = bytes(this.count);
    const means = this.means;
    const squares = this.squares;
    for (let at: usize = 0; at < size; at += VECTOR) {
      const gradient = flushTiny(v128.load(gradients + at));
      const mean = flushTiny(blend(v128.load(means + at), gradient, BETA1));
      // The floor keeps an idle weight's square out of the subnormals; its root is far below epsilon.
      const blended = blend(v128.load(squares + at), f32x4.mul(gradient, gradient), BETA2);
      const square = f32x4.pmax(blended, f32x4.splat(1e-32));
      const spread = f32x4.add(f32x4.sqrt(f32x4.mul(square, squareScale)), f32x4.splat(EPSILON));
      const move = f32x4.div(f32x4.mul(mean, meanScale), spread);
      v128.store(weights + at, f32x4.sub(v128.load(weights + at), move));
      v128.store(means + at, mean);
      v128.store(squares + at, square);
      v128.store(gradients + at, f32x4.splat(0));
    }
  }
}

function blend(average: v128, value: v128, beta: f64): v128 {
  return f32x4.add(f32x4.mul(average, f32x4.splat(f32(beta))), f32x4.mul(value, f32x4.splat(f32(1 - beta))));
}
