import { addAffineGradients, applyAffine } from "./affine";
import { allocate, bytes, padded } from "./memory";
import { addProduct, transpose } from "./products";

/** The linear layer after the cell. Its weights are V [H, O] and a bias [O]. */
export class Head {
  /** [B, O] */
  private readonly results: usize;
  /** [B, H] */
  private readonly stateGradient: usize;
  /** [O, H] */
  private readonly transposedV: usize;

  constructor(
    private readonly units: i32,
    private readonly outputs: i32,
    largestBatch: i32,
  ) {
    this.results = allocate(largestBatch, padded(outputs));
    this.stateGradient = allocate(largestBatch, padded(units));
    this.transposedV = allocate(padded(outputs), padded(units));
  }

  weightCount(): i32 {
    return (this.units + 1) * padded(this.outputs);
  }

  /** Takes states [B, H] and returns the address of the outputs [B, O]. */
  forward(weights: usize, state: usize, batch: i32): usize {
    const row = bytes(padded(this.outputs));
    const bias = weights + usize(this.units) * row;
    applyAffine(this.results, state, bytes(padded(this.units)), weights, bias, batch, this.units, row);
    return this.results;
  }

  /** Adds to `gradients` and returns the address of the states' gradient [B, H]. */
  backward(weights: usize, gradients: usize, state: usize, dOutputs: usize, batch: i32): usize {
    const row = bytes(padded(this.outputs));
    const stateRow = bytes(padded(this.units));
    const dBias = gradients + usize(this.units) * row;
    addAffineGradients(dOutputs, state, stateRow, gradients, dBias, batch, this.units, row);

    const dState = this.stateGradient;
    transpose(this.transposedV, stateRow, weights, this.units, padded(this.outputs));
    memory.fill(dState, 0, usize(batch) * stateRow);
    addProduct(dState, stateRow, dOutputs, row, this.transposedV, stateRow, batch, this.outputs, stateRow);
    return dState;
  }
}
