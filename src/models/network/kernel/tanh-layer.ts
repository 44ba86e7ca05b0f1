// tanh over `size` bytes of consecutive rows. The target may be one of the sources.

import { flushTiny, tanh, tanhSlope } from "./activations";
import { VECTOR } from "./memory";

export function applyTanh(target: usize, x: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += VECTOR) {
    v128.store(target + at, inline.always(tanh(v128.load(x + at))));
  }
}

/** From the gradient of y = tanh(x) to that of x. */
export function undoTanh(target: usize, y: usize, dY: usize, size: usize): void {
  for (let at: usize = 0; at < size; at += VECTOR) {
    v128.store(target + at, f32x4.mul(flushTiny(v128.load(dY + at)), tanhSlope(v128.load(y + at))));
  }
}
