// The GRU of Cho et al. (2014) as TensorFlow.js computes it, with the gates in the order z, r, c:
//   z = σ(x Wz + h Uz + bz)          r = σ(x Wr + h Ur + br)
//   c = tanh(x Wc + (r∘h) Uc + bc)   h' = z∘h + (1 − z)∘c
// The IGRU-SD and L-PAW papers swap z and 1 − z, which only changes the sign of z's weights.

import { flushTiny, ones, sigmoid, sigmoidSlope, tanh, tanhSlope } from "./activations";
import { Cell } from "./cell";
import { allocate, bytes, padded, repeatRow, VECTOR } from "./memory";
import { addColumnSums, addProduct, addTransposedProduct, transpose } from "./products";

/** Its weights are W [I, 3H], U [H, 3H] and b [3H]. */
export class Gru implements Cell {
  /** [T, B, 3H]. The backward pass replaces each gate by the gradient of its argument. */
  private readonly gates: usize;
  /** [T + 1, B, H], from the zero state on. */
  private readonly states: usize;
  /** [T, B, H]: r∘h. */
  private readonly resetStates: usize;
  /** [B, H] */
  private readonly resetStateGradient: usize;
  /** [3H, H] */
  private readonly transposedU: usize;

  constructor(
    private readonly steps: i32,
    private readonly inputs: i32,
    private readonly units: i32,
    largestBatch: i32,
  ) {
    const width = padded(units);
    this.gates = allocate(largestBatch, steps * 3 * width);
    this.states = allocate(largestBatch, (steps + 1) * width);
    this.resetStates = allocate(largestBatch, steps * width);
    this.resetStateGradient = allocate(largestBatch, width);
    this.transposedU = allocate(3 * width, width);
  }

  weightCount(): i32 {
    return (this.inputs + this.units + 1) * 3 * padded(this.units);
  }

  forward(weights: usize, inputs: usize, batch: i32): usize {
    const units = this.units;
    const row = bytes(padded(units));
    const wide = row * 3;
    const slice = usize(batch) * row;
    const u = weights + usize(this.inputs) * wide;
    let gates = this.gates;
    let state = this.states;
    let reset = this.resetStates;

    // The inputs' share does not wait on the state, so all steps go in one product.
    const allRows = this.steps * batch;
    repeatRow(gates, u + usize(units) * wide, wide, allRows);
    addProduct(gates, wide, inputs, bytes(this.inputs), weights, wide, allRows, this.inputs, wide);

    // A smaller batch before this one left its first step where the zero state belongs.
    memory.fill(state, 0, slice);
    for (let left = this.steps; left > 0; left--, gates += 3 * slice, state += slice, reset += slice) {
      inline.always(addProduct(gates, wide, state, row, u, wide, batch, units, 2 * row));
      inline.always(applyReset(gates, state, reset, row, slice));
      inline.always(addProduct(gates + 2 * row, wide, reset, row, u + 2 * row, wide, batch, units, row));
      inline.always(applyUpdate(gates, state, row, slice));
    }
    return state;
  }

  backward(weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void {
    const units = this.units;
    const width = padded(units);
    const row = bytes(width);
    const wide = row * 3;
    const slice = usize(batch) * row;
    const uOffset = usize(this.inputs) * wide;
    const dReset = this.resetStateGradient;
    const uzr = this.transposedU;
    const uc = uzr + 2 * usize(width) * row;
    transpose(uzr, row, weights + uOffset, units, 3 * width);

    let gates = this.gates + usize(this.steps) * 3 * slice;
    let state = this.states + usize(this.steps) * slice;
    for (let left = this.steps; left > 0; left--) {
      gates -= 3 * slice;
      state -= slice;
      inline.always(undoUpdate(gates, state, stateGradient, dReset, row, slice));
      inline.always(addProduct(dReset, row, gates + 2 * row, wide, uc, row, batch, units, row));
      inline.always(undoReset(gates, state, stateGradient, dReset, row, slice));
      inline.always(addProduct(stateGradient, row, gates, wide, uzr, row, batch, 2 * width, row));
    }

    const allRows = this.steps * batch;
    const dU = gradients + uOffset;
    const reset = this.resetStates;
    addTransposedProduct(
      gradients,
      wide,
      inputs,
      bytes(this.inputs),
      gates,
      wide,
      this.inputs,
      allRows,
      wide,
    );
    addTransposedProduct(dU, wide, state, row, gates, wide, units, allRows, 2 * row);
    addTransposedProduct(dU + 2 * row, wide, reset, row, gates + 2 * row, wide, units, allRows, row);
    addColumnSums(dU + usize(units) * wide, gates, allRows, wide);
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
