import { addAffineGradients, applyAffine } from "./affine";
import { Cell } from "./cell";
import { allocate, bytes, padded } from "./memory";
import { applyTanh, undoTanh } from "./tanh-layer";

/** A hidden layer over a single step: h = tanh(x W + b). Its weights are W [I, H] and b [H]. */
export class Dense implements Cell {
  /** [B, H] */
  private readonly hidden: usize;

  constructor(
    private readonly inputs: i32,
    private readonly units: i32,
    largestBatch: i32,
  ) {
    this.hidden = allocate(largestBatch, padded(units));
  }

  weightCount(): i32 {
    return (this.inputs + 1) * padded(this.units);
  }

  forward(weights: usize, inputs: usize, batch: i32): usize {
    const row = bytes(padded(this.units));
    const bias = weights + usize(this.inputs) * row;
    applyAffine(this.hidden, inputs, bytes(this.inputs), weights, bias, batch, this.inputs, row);
    applyTanh(this.hidden, this.hidden, usize(batch) * row);
    return this.hidden;
  }

  backward(_weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void {
    const row = bytes(padded(this.units));
    const dBias = gradients + usize(this.inputs) * row;
    undoTanh(stateGradient, this.hidden, stateGradient, usize(batch) * row);
    addAffineGradients(stateGradient, inputs, bytes(this.inputs), gradients, dBias, batch, this.inputs, row);
  }
}
