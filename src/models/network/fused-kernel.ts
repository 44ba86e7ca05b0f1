import { kernelBuild } from "./kernel-build.js";
import { CELLS, type NetworkShape } from "./network.js";

/** What kernel/training.ts exports. Arrays are byte addresses in `memory`. */
export interface Kernel {
  memory: { buffer: ArrayBuffer };
  openNetwork(
    steps: number,
    inputs: number,
    units: number,
    outputs: number,
    largestBatch: number,
    cellKind: number,
  ): number;
  allocate(rows: number, columns: number): number;
  weightCount(): number;
  startTraining(isAdam: boolean): number;
  trainEpoch(
    inputs: number,
    targets: number,
    order: number,
    count: number,
    rate: number,
    isAbsolute: boolean,
  ): number;
  differentiateShard(
    inputs: number,
    targets: number,
    rows: number,
    known: number,
    isAbsolute: boolean,
  ): number;
  stepOnShards(shardGradients: number, shards: number, rate: number): void;
  predictBatch(inputs: number, outputs: number, batch: number): void;
}

/** Lends a kernel for the length of `work`. */
export type KernelPool = <Result>(work: (kernel: Kernel) => Result) => Result;

// TypeScript keeps these types in its browser library.
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
  RuntimeError: ErrorConstructor;
};

/**
 * An instance holds one network at a time, so nested work gets one of its own.
 * Instances are kept for their memory to be reused.
 */
export function loadKernelPool(code: Buffer = kernelBuild().code): KernelPool {
  const module = new WebAssembly.Module(code);
  const idle: Kernel[] = [];
  return (work) => {
    const kernel = idle.pop() ?? new WebAssembly.Instance(module).exports;
    try {
      return work(kernel);
    } catch (error) {
      // Only a failed allocation traps this way.
      if (!(error instanceof WebAssembly.RuntimeError && error.message === "unreachable")) throw error;
      throw new RangeError(
        "The fused engine is out of memory: it holds 1 GB an array and 2 GB in all, or a sixteenth of ulimit -v. " +
          "Use a smaller batch, a shorter window or fewer examples.",
        { cause: error },
      );
    } finally {
      idle.push(kernel);
    }
  };
}

/** Frees all that the kernel held, and returns the address of the new network's zeroed weights. */
export function openNetwork(kernel: Kernel, shape: NetworkShape, largestBatch: number): number {
  const { cell, steps, inputs, units, outputs } = shape;
  return kernel.openNetwork(steps, inputs, units, outputs, largestBatch, CELLS.indexOf(cell));
}

/** A view that is valid until the kernel next allocates. */
export function floatsAt(kernel: Kernel, address: number, length?: number): Float32Array {
  return new Float32Array(kernel.memory.buffer, address, length);
}
