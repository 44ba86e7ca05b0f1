// Arrays are addresses of 32-bit floats. Strides and offsets are in bytes, and counts in elements.

export const FLOAT: usize = 4;
export const VECTOR: usize = 16;

export function bytes(floats: i32): usize {
  return usize(floats) * FLOAT;
}

/** Rounds a row's length up to whole vectors, so that no loop needs a scalar tail. */
export function padded(floats: i32): i32 {
  return (floats + 3) & ~3;
}

/** A zeroed matrix that lasts until the next `heap.reset()`. Traps when it cannot be had. */
export function allocate(rows: i32, columns: i32): usize {
  const size = u64(rows) * u64(columns) * u64(FLOAT);
  if (size > u64(i32.MAX_VALUE)) unreachable();
  const address = heap.alloc(usize(size));
  // Staying under 2 GB keeps addresses positive in JavaScript and the allocator's sums from wrapping.
  if (u64(address) + size > u64(i32.MAX_VALUE)) unreachable();
  memory.fill(address, 0, usize(size));
  return address;
}

/** Sets each of `count` consecutive rows to `row`, whose size is whole vectors. */
export function repeatRow(target: usize, row: usize, size: usize, count: i32): void {
  for (let left = count; left > 0; left--, target += size) {
    for (let at: usize = 0; at < size; at += VECTOR) v128.store(target + at, v128.load(row + at));
  }
}
