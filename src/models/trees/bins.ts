export const MOST_BINS = 64;

export interface Binned {
  /** [F][bins - 1]: a value up to edge b, and over the edge before, is in bin b. */
  edges: number[][];
  /** [N, F] */
  bins: Uint8Array;
}

/** Cuts each input of `inputs`, [N, F], into bins of about equally many rows. A value that many rows have gets its own. */
export function binInputs(inputs: Float64Array, rows: number): Binned {
  const width = inputs.length / rows;
  const bins = new Uint8Array(inputs.length);
  const sorted = new Float64Array(rows);
  const edges = Array.from({ length: width }, (_, input) => {
    for (let row = 0; row < rows; row++) sorted[row] = inputs[row * width + input]!;
    const own = edgesOf(sorted.sort());
    for (let cell = input; cell < inputs.length; cell += width) {
      let low = 0;
      for (let high = own.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (inputs[cell]! <= own[middle]!) high = middle;
        else low = middle + 1;
      }
      bins[cell] = low;
    }
    return own;
  });
  return { edges, bins };
}

function edgesOf(sorted: Float64Array): number[] {
  const edges: number[] = [];
  let binStart = 0;
  for (let row = 1; row < sorted.length && edges.length < MOST_BINS - 1; row++) {
    if (sorted[row] === sorted[row - 1]) continue;
    const share = (sorted.length - binStart) / (MOST_BINS - edges.length);
    const isNextCommon = sorted[Math.min(sorted.length - 1, row + Math.ceil(share))] === sorted[row];
    if (row - binStart < share && !isNextCommon) continue;
    edges.push((sorted[row - 1]! + sorted[row]!) / 2 + 0);
    binStart = row;
  }
  return edges;
}
