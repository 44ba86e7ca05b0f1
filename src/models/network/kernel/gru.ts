// The GRU of Cho et al. (2014) as TensorFlow.js computes it, with the gates in the order z, r, c:
//   z = σ(x Wz + h Uz + bz)          r = σ(x Wr + h Ur + br)
//   c = tanh(x Wc + (r∘h) Uc + bc)   h' = z∘h + (1 − z)∘c
// The IGRU-SD and L-PAW papers swap z and 1 − z, which only changes the sign of z's weights.

import { flushTiny, ones, sigmoid, sigmoidSlope, tanh, tanhSlope } from "./activations";
import { Cell } from "./cell";
import { allocate, padded, VECTOR } from "./memory";
import { addProduct, addTransposedProduct } from "./products";
import { Recurrence } from "./recurrence";

export class Gru implements Cell {
  private readonly recurrence: Recurrence;
  /** [T, B, H]: r∘h. */
  private readonly resetStates: usize;
  /** [B, H] */
  private readonly resetStateGradient: usize;

  constructor(steps: i32, inputs: i32, units: i32, largestBatch: i32) {
    this.recurrence = new Recurrence(3, steps, inputs, units, largestBatch);
    this.resetStates = allocate(largestBatch, steps * padded(units));
    this.resetStateGradient = allocate(largestBatch, padded(units));
  }

  weightCount(): i32 {
    return this.recurrence.weightCount();
  }

  forward(weights: usize, inputs: usize, batch: i32): usize {
    const recurrence = this.recurrence;
    const units = recurrence.units;
    const row = recurrence.row;
    const wide = row * 3;
    const slice = usize(batch) * row;
    const u = weights + recurrence.uOffset;
    let gates = recurrence.gates;
    let state = recurrence.states;
    let reset = this.resetStates;

    recurrence.start(weights, inputs, batch);
    for (let left = recurrence.steps; left > 0; left--, gates += 3 * slice, state += slice, reset += slice) {
      inline.always(addProduct(gates, wide, state, row, u, wide, batch, units, 2 * row));
      inline.always(applyReset(gates, state, reset, row, slice));
      inline.always(addProduct(gates + 2 * row, wide, reset, row, u + 2 * row, wide, batch, units, row));
      inline.always(applyUpdate(gates, state, row, slice));
    }
    return state;
  }

  backward(weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void {
    const recurrence = this.recurrence;
    const steps = recurrence.steps;
    const units = recurrence.units;
    const width = padded(units);
    const row = recurrence.row;
    const wide = row * 3;
    const slice = usize(batch) * row;
    const dReset = this.resetStateGradient;
    const uzr = recurrence.transposeU(weights);
    const uc = uzr + 2 * usize(width) * row;

    let gates = recurrence.gates + usize(steps) * 3 * slice;
    let state = recurrence.states + usize(steps) * slice;
    for (let left = steps; left > 0; left--) {
      gates -= 3 * slice;
      state -= slice;
      inline.always(undoUpdate(gates, state, stateGradient, dReset, row, slice));
      inline.always(addProduct(dReset, row, gates + 2 * row, wide, uc, row, batch, units, row));
      inline.always(undoReset(gates, state, stateGradient, dReset, row, slice));
      inline.always(addProduct(stateGradient, row, gates, wide, uzr, row, batch, 2 * width, row));
    }

    // Uz and Ur multiply h, but Uc multiplies r∘h.
    recurrence.addGradients(gradients, inputs, batch, 2);
    const dUc = gradients + recurrence.uOffset + 2 * row;
    addTransposedProduct(dUc, wide, this.resetStates, row, gates + 2 * row, wide, units, steps * batch, row);
  }
}

// Each function below covers one time step. `row` is the size of one state and `slice` of a batch's.

function applyReset(gates: usize, state: usize, reset: usize, row: usize, slice: usize): void {
  for (let start: usize = 0; start < slice; start += row, gates += 2 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const r = inline.always(sigmoid(v128.load(gates + row)));
      v128.store(gates + row, r);
      v128.store(reset + at, f32x4.mul(r, v128.load(state + at)));
    }
  }
}

function applyUpdate(gates: usize, state: usize, row: usize, slice: usize): void {
  for (let start: usize = 0; start < slice; start += row, gates += 2 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const z = inline.always(sigmoid(v128.load(gates)));
      const c = inline.always(tanh(v128.load(gates + 2 * row)));
      v128.store(gates, z);
      v128.store(gates + 2 * row, c);
      const kept = f32x4.mul(z, v128.load(state + at));
      v128.store(state + slice + at, f32x4.add(kept, f32x4.mul(f32x4.sub(ones(), z), c)));
    }
  }
}

/** From the gradient of h' to those of z's and c's arguments, and h's direct share. Clears `dReset`. */
function undoUpdate(
  gates: usize,
  state: usize,
  dState: usize,
  dReset: usize,
  row: usize,
  slice: usize,
): void {
  for (let start: usize = 0; start < slice; start += row, gates += 2 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const dh = flushTiny(v128.load(dState + at));
      const z = v128.load(gates);
      const c = v128.load(gates + 2 * row);
      v128.store(gates + 2 * row, f32x4.mul(dh, f32x4.mul(f32x4.sub(ones(), z), tanhSlope(c))));
      v128.store(gates, f32x4.mul(dh, f32x4.mul(f32x4.sub(v128.load(state + at), c), sigmoidSlope(z))));
      v128.store(dState + at, f32x4.mul(dh, z));
      v128.store(dReset + at, f32x4.splat(0));
    }
  }
}

/** From the gradient of r∘h to that of r's argument, and h's share through it. */
function undoReset(gates: usize, state: usize, dState: usize, dReset: usize, row: usize, slice: usize): void {
  for (let start: usize = 0; start < slice; start += row, gates += 2 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const gradient = v128.load(dReset + at);
      const r = v128.load(gates + row);
      v128.store(gates + row, f32x4.mul(gradient, f32x4.mul(v128.load(state + at), sigmoidSlope(r))));
      v128.store(dState + at, f32x4.add(v128.load(dState + at), f32x4.mul(gradient, r)));
    }
  }
}
