import type { CellName, NetworkShape } from "./network.js";

/** One of a network's weight tensors. */
export interface WeightSpec {
  /** As TensorFlow.js names it: layer, then role. */
  name: string;
  role: "kernel" | "recurrent_kernel" | "bias";
  dimensions: number[];
  size: number;
  /** Columns that belong together: one gate's H, or the head's O. */
  blockWidth: number;
}

export const CELL_LAYER = "cell";
export const HEAD_LAYER = "head";

const GATES: Record<Exclude<CellName, "dense">, number> = { gru: 3, lstm: 4, rnn: 1 };

/** The tensors of `Network.weights`, in order. */
export function weightLayout(shape: NetworkShape): WeightSpec[] {
  const { units, outputs } = shape;
  return [
    ...cellLayout(shape),
    spec(HEAD_LAYER, "kernel", [units, outputs], outputs),
    spec(HEAD_LAYER, "bias", [outputs], outputs),
  ];
}

function cellLayout({ cell, steps, inputs, units }: NetworkShape): WeightSpec[] {
  if (cell === "dense") {
    return [
      spec(CELL_LAYER, "kernel", [steps * inputs, units], units),
      spec(CELL_LAYER, "bias", [units], units),
    ];
  }
  const gateColumns = GATES[cell] * units;
  return [
    spec(CELL_LAYER, "kernel", [inputs, gateColumns], units),
    spec(CELL_LAYER, "recurrent_kernel", [units, gateColumns], units),
    spec(CELL_LAYER, "bias", [gateColumns], units),
  ];
}

function spec(layer: string, role: WeightSpec["role"], dimensions: number[], blockWidth: number): WeightSpec {
  const size = dimensions.reduce((product, length) => product * length);
  return { name: `${layer}/${role}`, role, dimensions, size, blockWidth };
}
