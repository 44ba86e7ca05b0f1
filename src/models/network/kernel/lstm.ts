// The LSTM with a forget gate of Gers et al. (2000), with TensorFlow.js's order of gates i, f, g, o:
//   i = σ(x Wi + h Ui + bi)      f = σ(x Wf + h Uf + bf)
//   g = tanh(x Wg + h Ug + bg)   o = σ(x Wo + h Uo + bo)
//   c' = f∘c + i∘g               h' = o∘tanh(c')

import { flushTiny, sigmoid, sigmoidSlope, tanh, tanhSlope } from "./activations";
import { Cell } from "./cell";
import { allocate, padded, VECTOR } from "./memory";
import { addProduct } from "./products";
import { Recurrence } from "./recurrence";

export class Lstm implements Cell {
  private readonly recurrence: Recurrence;
  /** [T + 1, B, H]: c, from zero on. */
  private readonly carries: usize;
  /** [B, H] */
  private readonly carryGradient: usize;

  constructor(steps: i32, inputs: i32, units: i32, largestBatch: i32) {
    this.recurrence = new Recurrence(4, steps, inputs, units, largestBatch);
    this.carries = allocate(largestBatch, (steps + 1) * padded(units));
    this.carryGradient = allocate(largestBatch, padded(units));
  }

  weightCount(): i32 {
    return this.recurrence.weightCount();
  }

  forward(weights: usize, inputs: usize, batch: i32): usize {
    const recurrence = this.recurrence;
    const units = recurrence.units;
    const row = recurrence.row;
    const wide = recurrence.wide;
    const slice = usize(batch) * row;
    const u = weights + recurrence.uOffset;
    let gates = recurrence.gates;
    let state = recurrence.states;
    let carry = this.carries;

    recurrence.start(weights, inputs, batch);
    memory.fill(carry, 0, slice);
    for (let left = recurrence.steps; left > 0; left--, gates += 4 * slice, state += slice, carry += slice) {
      inline.always(addProduct(gates, wide, state, row, u, wide, batch, units, wide));
      inline.always(applyGates(gates, state, carry, row, slice));
    }
    return state;
  }

  backward(weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void {
    const recurrence = this.recurrence;
    const columns = 4 * padded(recurrence.units);
    const row = recurrence.row;
    const wide = recurrence.wide;
    const slice = usize(batch) * row;
    const transposedU = recurrence.transposeU(weights);
    const dCarry = this.carryGradient;

    memory.fill(dCarry, 0, slice);
    for (let step = recurrence.steps - 1; step >= 0; step--) {
      const gates = recurrence.gates + usize(step) * 4 * slice;
      const carry = this.carries + usize(step) * slice;
      inline.always(undoGates(gates, carry, stateGradient, dCarry, row, slice));
      inline.always(addProduct(stateGradient, row, gates, wide, transposedU, row, batch, columns, row));
    }
    recurrence.addGradients(gradients, inputs, batch, 4);
  }
}

// Each function below covers one time step. `row` is the size of one state and `slice` of a batch's.

function applyGates(gates: usize, state: usize, carry: usize, row: usize, slice: usize): void {
  for (let start: usize = 0; start < slice; start += row, gates += 3 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const i = inline.always(sigmoid(v128.load(gates)));
      const f = inline.always(sigmoid(v128.load(gates + row)));
      const g = inline.always(tanh(v128.load(gates + 2 * row)));
      const o = inline.always(sigmoid(v128.load(gates + 3 * row)));
      v128.store(gates, i);
      v128.store(gates + row, f);
      v128.store(gates + 2 * row, g);
      v128.store(gates + 3 * row, o);
      const c = f32x4.add(f32x4.mul(f, v128.load(carry + at)), f32x4.mul(i, g));
      v128.store(carry + slice + at, c);
      v128.store(state + slice + at, f32x4.mul(o, inline.always(tanh(c))));
    }
  }
}

/** From the gradients of h' and c' to those of the gates' arguments and of c. Clears `dState`. */
function undoGates(gates: usize, carry: usize, dState: usize, dCarry: usize, row: usize, slice: usize): void {
  for (let start: usize = 0; start < slice; start += row, gates += 3 * row) {
    for (let at = start; at < start + row; at += VECTOR, gates += VECTOR) {
      const i = v128.load(gates);
      const f = v128.load(gates + row);
      const g = v128.load(gates + 2 * row);
      const o = v128.load(gates + 3 * row);
      // Computed again, because keeping it would take another [T, B, H].
      const squashed = inline.always(tanh(v128.load(carry + slice + at)));
      const dh = flushTiny(v128.load(dState + at));
      const throughState = f32x4.mul(dh, f32x4.mul(o, tanhSlope(squashed)));
      const dc = flushTiny(f32x4.add(v128.load(dCarry + at), throughState));
      v128.store(gates, f32x4.mul(dc, f32x4.mul(g, sigmoidSlope(i))));
      v128.store(gates + row, f32x4.mul(dc, f32x4.mul(v128.load(carry + at), sigmoidSlope(f))));
      v128.store(gates + 2 * row, f32x4.mul(dc, f32x4.mul(i, tanhSlope(g))));
      v128.store(gates + 3 * row, f32x4.mul(dh, f32x4.mul(squashed, sigmoidSlope(o))));
      v128.store(dCarry + at, f32x4.mul(dc, f));
      v128.store(dState + at, f32x4.splat(0));
    }
  }
}
