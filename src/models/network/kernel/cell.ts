/**
 * The part of a network between its inputs and its linear head. Rows of H are padded to whole
 * vectors. The padding's weights start at 0 and get no gradient, so it never affects a result.
 */
export interface Cell {
  /** Floats in its weights, padding included. */
  weightCount(): i32;
  /** Takes inputs [T, B, I] and returns the address of the last state [B, H]. */
  forward(weights: usize, inputs: usize, batch: i32): usize;
  /** Adds to `gradients` for the last `forward`, given that state's gradient, which it overwrites. */
  backward(weights: usize, gradients: usize, inputs: usize, stateGradient: usize, batch: i32): void;
}
