import { addAffineGradients, applyAffine } from "./affine";
import { allocate, bytes, padded } from "./memory";
import { addTransposedProduct, transpose } from "./products";

/**
 * What recurrent cells have in common: G gates whose arguments are x W + h U + b, for the weights
 * W [I, GH], U [H, GH] and b [GH]. Each cell keeps its own loop over time, so that a step makes no call.
 */
export class Recurrence {
  /** [T, B, GH]. A backward pass replaces each gate by the gradient of its argument. */
  readonly gates: usize;
  /** [T + 1, B, H], from the zero state on. */
  readonly states: usize;
  /** The size of one state. */
  readonly row: usize;
  /** The size of one example's gates. */
  readonly wide: usize;
  /** Where U starts in the weights. */
  readonly uOffset: usize;
  private readonly biasOffset: usize;
  /** [GH, H] */
  private readonly transposedU: usize;

  constructor(
    private readonly gateCount: i32,
    readonly steps: i32,
    private readonly inputs: i32,
    readonly units: i32,
    largestBatch: i32,
  ) {
    const width = padded(units);
    const wide = bytes(gateCount * width);
    this.gates = allocate(largestBatch, steps * gateCount * width);
    this.states = allocate(largestBatch, (steps + 1) * width);
    this.row = bytes(width);
    this.wide = wide;
    this.uOffset = usize(inputs) * wide;
    this.biasOffset = usize(inputs + units) * wide;
    this.transposedU = allocate(gateCount * width, width);
  }

  weightCount(): i32 {
    return (this.inputs + this.units + 1) * this.gateCount * padded(this.units);
  }

  /** Sets the gates to x W + b. That share does not wait on the state, so all steps go in one product. */
  start(weights: usize, x: usize, batch: i32): void {
    const bias = weights + this.biasOffset;
    applyAffine(this.gates, x, bytes(this.inputs), weights, bias, this.steps * batch, this.inputs, this.wide);
    // A smaller batch before this one left its first step where the zero state belongs.
    memory.fill(this.states, 0, usize(batch) * this.row);
  }

  /** Returns the address of Uᵀ [GH, H], which carries the gates' gradient back to the state. */
  transposeU(weights: usize): usize {
    const columns = this.gateCount * padded(this.units);
    transpose(this.transposedU, this.row, weights + this.uOffset, this.units, columns);
    return this.transposedU;
  }

  /** Ends a backward pass. Of U it covers the first `stateGates` gates: those that multiply h itself. */
  addGradients(gradients: usize, x: usize, batch: i32, stateGates: i32): void {
    const gates = this.gates;
    const row = this.row;
    const wide = this.wide;
    const rows = this.steps * batch;
    const dU = gradients + this.uOffset;
    const dBias = gradients + this.biasOffset;
    addAffineGradients(gates, x, bytes(this.inputs), gradients, dBias, rows, this.inputs, wide);
    addTransposedProduct(dU, wide, this.states, row, gates, wide, this.units, rows, usize(stateGates) * row);
  }
}
