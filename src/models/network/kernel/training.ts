// The kernel's entry points. fused-kernel.ts types them, and network.ts defines the dimension letters.

import { Cell } from "./cell";
import { Dense } from "./dense";
import { Gru } from "./gru";
import { Head } from "./head";
import { countKnown, differentiateLoss } from "./loss";
import { Lstm } from "./lstm";
import { allocate, bytes, FLOAT, padded, VECTOR } from "./memory";
import { Adam, Optimizer, Sgd } from "./optimizers";
import { addColumnSums } from "./products";
import { Rnn } from "./rnn";

export { allocate };

/** In the order of `CELLS` in network.ts. */
enum CellKind {
  Gru,
  Lstm,
  Rnn,
  Dense,
}

let steps = 0;
let inputs = 0;
let outputs = 0;
let largestBatch = 0;

let cell!: Cell;
let head!: Head;
let optimizer!: Optimizer;

/** The cell's weights, then the head's from `headOffset`. Gradients have the same layout. */
let weights: usize = 0;
let gradients: usize = 0;
let headOffset: usize = 0;
/** [T, B, I] */
let batchInputs: usize = 0;
/** [B, O] */
let batchTargets: usize = 0;

/** Frees all that came before, makes room for a network, and returns the address of its weights. */
export function openNetwork(t: i32, i: i32, h: i32, o: i32, b: i32, kind: CellKind): usize {
  heap.reset();
  // A flattened window is one step of T I inputs.
  steps = kind === CellKind.Dense ? 1 : t;
  inputs = kind === CellKind.Dense ? t * i : i;
  outputs = o;
  largestBatch = b;
  cell = newCell(kind, h);
  head = new Head(h, o, b);
  headOffset = bytes(cell.weightCount());
  weights = allocate(1, weightCount());
  batchInputs = allocate(b, t * i);
  return weights;
}

function newCell(kind: CellKind, units: i32): Cell {
  if (kind === CellKind.Gru) return new Gru(steps, inputs, units, largestBatch);
  if (kind === CellKind.Lstm) return new Lstm(steps, inputs, units, largestBatch);
  if (kind === CellKind.Rnn) return new Rnn(steps, inputs, units, largestBatch);
  return new Dense(inputs, units, largestBatch);
}

/** Floats in the weights, padding included. */
export function weightCount(): i32 {
  return cell.weightCount() + head.weightCount();
}

/** Returns the address of the gradients. */
export function startTraining(isAdam: bool): usize {
  const count = weightCount();
  gradients = allocate(1, count);
  batchTargets = allocate(largestBatch, outputs);
  if (isAdam) optimizer = new Adam(count);
  else optimizer = new Sgd(count);
  return gradients;
}

/** Copies one example [T, I] into the batch, where time comes first so that a step's rows are together. */
function placeInputs(example: usize, row: i32, batch: i32): void {
  const size = bytes(inputs);
  let target = batchInputs + usize(row) * size;
  for (let left = steps; left > 0; left--, example += size, target += usize(batch) * size) {
    let at: usize = 0;
    for (; at + VECTOR <= size; at += VECTOR) v128.store(target + at, v128.load(example + at));
    for (; at < size; at += FLOAT) store<f32>(target + at, load<f32>(example + at));
  }
}

/** Adds to the gradients for the placed inputs, and returns their summed loss. */
function backpropagate(targets: usize, batch: i32, known: i32, isAbsolute: bool): f64 {
  const state = cell.forward(weights, batchInputs, batch);
  const results = head.forward(weights + headOffset, state, batch);
  const lossSum = differentiateLoss(results, targets, batch, outputs, known, isAbsolute);
  const dState = head.backward(weights + headOffset, gradients + headOffset, state, results, batch);
  cell.backward(weights, gradients, batchInputs, dState, batch);
  return lossSum;
}

/** One pass over the examples that `order` [N] lists. Returns the mean loss per known target. */
export function trainEpoch(
  allInputs: usize,
  allTargets: usize,
  order: usize,
  count: i32,
  rate: f32,
  isAbsolute: bool,
): f64 {
  let lossSum: f64 = 0;
  let knownSum: f64 = 0;
  for (let first = 0; first < count; first += largestBatch) {
    const batch = min(largestBatch, count - first);
    for (let row = 0; row < batch; row++) {
      const example = load<i32>(order + bytes(first + row));
      placeInputs(allInputs + bytes(example * steps * inputs), row, batch);
      memory.copy(batchTargets + bytes(row * outputs), allTargets + bytes(example * outputs), bytes(outputs));
    }
    const known = countKnown(batchTargets, batch * outputs);
    if (known === 0) continue;

    lossSum += backpropagate(batchTargets, batch, known, isAbsolute);
    knownSum += known;
    optimizer.step(weights, gradients, rate);
  }
  return lossSum / knownSum;
}

/**
 * Sets the gradients to one shard's share of its batch's, and returns the shard's summed loss.
 * `examples` is [rows, T, I] and `targets` [rows, O], while `known` counts over the whole batch.
 */
export function differentiateShard(
  examples: usize,
  targets: usize,
  rows: i32,
  known: i32,
  isAbsolute: bool,
): f64 {
  for (let row = 0; row < rows; row++) placeInputs(examples + bytes(row * steps * inputs), row, rows);
  memory.fill(gradients, 0, bytes(weightCount()));
  return backpropagate(targets, rows, known, isAbsolute);
}

/** Takes one step on the sum of `shardGradients` [shards, weights], added in the order of the shards. */
export function stepOnShards(shardGradients: usize, shards: i32, rate: f32): void {
  memory.fill(gradients, 0, bytes(weightCount()));
  addColumnSums(gradients, shardGradients, shards, bytes(weightCount()));
  optimizer.step(weights, gradients, rate);
}

/** From `examples` [B, T, I] to `target` [B, O]. */
export function predictBatch(examples: usize, target: usize, batch: i32): void {
  for (let row = 0; row < batch; row++) placeInputs(examples + bytes(row * steps * inputs), row, batch);
  const results = head.forward(weights + headOffset, cell.forward(weights, batchInputs, batch), batch);
  for (let row = 0; row < batch; row++) {
    memory.copy(target + bytes(row * outputs), results + bytes(row * padded(outputs)), bytes(outputs));
  }
}
