// The network of Elman (1990), TensorFlow.js's simpleRNN: h' = tanh(x W + h U + b).

import { Cell } from "./cell";
import { addProduct } from "./products";
import { Recurrence } from "./recurrence";
import { applyTanh, undoTanh } from "./tanh-layer";

export class Rnn implements Cell {
  private readonly recurrence: Recurrence;

  constructor(steps: i32, inputs: i32, units: i32, largestBatch: i32) {
    this.recurrence = new Recurrence(1, steps, inputs, units, largestBatch);
  }

  weightCount(): i32 {
    return this.recurrence.weightCount();
  }

  forward(weights: usize, inputs: usize, batch: i32): usize {
    const recurrence = this.recurrence;
    const units = recurrence.units;
    const row = recurrence.row;
    const slice = usize(batch) * row;
    const u = weights + recurrence.uOffset;
    let gate = recurrence.gates;
    let state = recurrence.states;

    recurrence.start(weights, inputs, batch);
    for (let left = recurrence.steps; left > 0; left--, gate += slice, state += slice) {
      inline.always(addProduct(gate, row, state, row, u, row, batch, units, row));
      inline.always(applyTanh(state + slice, gate, slice));
    }
    return state;
  }

  backward(weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void {
    const recurrence = this.recurrence;
    const units = recurrence.units;
    const row = recurrence.row;
    const slice = usize(batch) * row;
    const transposedU = recurrence.transposeU(weights);

    for (let step = recurrence.steps - 1; step >= 0; step--) {
      const gate = recurrence.gates + usize(step) * slice;
      const nextState = recurrence.states + usize(step + 1) * slice;
      inline.always(undoTanh(gate, nextState, stateGradient, slice));
      memory.fill(stateGradient, 0, slice);
      inline.always(addProduct(stateGradient, row, gate, row, transposedU, row, batch, units, row));
    }
    recurrence.addGradients(gradients, inputs, batch, 1);
  }
}
