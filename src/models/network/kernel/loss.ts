import { bytes, FLOAT, padded } from "./memory";

function isKnown(target: f32): bool {
  return !F32.isNaN(target);
}

export function countKnown(targets: usize, count: i32): i32 {
  let known = 0;
  for (let index = 0; index < count; index++) known += i32(isKnown(load<f32>(targets + bytes(index))));
  return known;
}

/**
 * Returns the summed loss of `results` [B, O], whose rows are padded, over the `known` targets
 * [B, O], and replaces the results by the gradient of the mean loss.
 */
export function differentiateLoss(
  results: usize,
  targets: usize,
  batch: i32,
  outputs: i32,
  known: i32,
  isAbsolute: bool,
): f64 {
  const share = f32(1) / f32(known);
  let sum: f64 = 0;
  for (let row = 0; row < batch; row++, results += bytes(padded(outputs))) {
    for (let at = results; at < results + bytes(outputs); at += FLOAT, targets += FLOAT) {
      const target = load<f32>(targets);
      const error = isKnown(target) ? load<f32>(at) - target : f32(0);
      sum += isAbsolute ? abs(error) : error * error;
      store<f32>(at, share * (isAbsolute ? Mathf.sign(error) : 2 * error));
    }
  }
  return sum;
}
