import { addScaled } from "./multiply-add";

// Constants are read from memory because V8 rebuilds a vector literal from integers at every use.
const CONSTANTS = memory.data<f32>([0.5, 1, -8, 8, 1e-18]);

// tanh(x) = x P(x²) / Q(x²), a minimax fit on [0, 8.5] with both constant terms fixed at 1.
// In single precision its relative error is under 4e-7, and up to x = 8 it never exceeds 1.
const NUMERATOR = memory.data<f32>([0.134158596, 0.00353707932, 2.12993964e-5, 1.43330405e-8]);
const DENOMINATOR = memory.data<f32>([0.467491865, 0.026034493, 0.00033537735, 8.17189459e-7]);

function constant(table: usize, index: usize): v128 {
  return v128.load32_splat(table + index * 4);
}

export function ones(): v128 {
  return constant(CONSTANTS, 1);
}

/** Estrin's scheme: a recurrence waits on each result, so a short chain beats few operations. */
function quartic(terms: usize, s: v128, s2: v128): v128 {
  const low = addScaled(ones(), constant(terms, 0), s);
  const middle = addScaled(constant(terms, 1), constant(terms, 2), s);
  return addScaled(low, s2, addScaled(middle, constant(terms, 3), s2));
}

/** Exactly 0 at 0, which keeps padding at 0, and NaN at NaN, so that divergence shows. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, constant(CONSTANTS, 2)), constant(CONSTANTS, 3));
  const s = f32x4.mul(x, x);
  const s2 = f32x4.mul(s, s);
  const numerator = inline.always(quartic(NUMERATOR, s, s2));
  return f32x4.div(f32x4.mul(x, numerator), inline.always(quartic(DENOMINATOR, s, s2)));
}

export function sigmoid(x: v128): v128 {
  const half = constant(CONSTANTS, 0);
  return addScaled(half, half, inline.always(tanh(f32x4.mul(half, x))));
}

/** The derivative of tanh, from its output. */
export function tanhSlope(y: v128): v128 {
  return f32x4.sub(ones(), f32x4.mul(y, y));
}

/** The derivative of the sigmoid, from its output. */
export function sigmoidSlope(y: v128): v128 {
  return f32x4.mul(y, f32x4.sub(ones(), y));
}

/**
 * Zeroes values under 1e-18. Vanishing gradients would otherwise decay into subnormal numbers,
 * which many processors handle far more slowly and WebAssembly has no switch to turn off.
 */
export function flushTiny(x: v128): v128 {
  return v128.andnot(x, f32x4.lt(f32x4.abs(x), constant(CONSTANTS, 4)));
}
