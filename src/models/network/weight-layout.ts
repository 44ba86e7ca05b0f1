import type { NetworkShape } from "./network.js";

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

const GATES: Record<NetworkShape["cell"], number> = { gru: 3 };

/** The tensors of `Network.weights`, in order. */
export function weightLayout({ cell, inputs, units, outputs }: NetworkShape): WeightSpec[] {
  const gateColumns = GATES[cell] * units;
  return [
    spec(CELL_LAYER, "kernel", [inputs, gateColumns], units),
    spec(CELL_LAYER, "recurrent_kernel", [units, gateColumns], units),
    spec(CELL_LAYER, "bias", [gateColumns], units),
    spec(HEAD_LAYER, "kernel", [units, outputs], outputs),
    spec(HEAD_LAYER, "bias", [outputs], outputs),
  ];
}

function spec(layer: string, role: WeightSpec["role"], dimensions: number[], blockWidth: number): WeightSpec {
  const size = dimensions.reduce((product, length) => product * length);
  return { name: `${layer}/${role}`, role, dimensions, size, blockWidth };
}
