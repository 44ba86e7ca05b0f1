// The top-sparse auto-encoder of Chen et al., "Towards Accurate Prediction for High-Dimensional and
// Highly-Variable Cloud Workloads with Deep Learning", Algorithm 1. docs/l-paw.md lists the departures.

import { seededRandom } from "../../../random.js";
import { loadTensorFlow } from "../../network/tensorflow.js";
import { fitCentring } from "../centring.js";
import type { Fleet } from "../fleet.js";
import type { TsaSettings } from "../fleet-settings.js";
import type { Tsa } from "./coder.js";
import { leadingDirections } from "./components.js";
import { descend, type TsaEpoch } from "./descend.js";
import { tsaExamples } from "./examples.js";
import { randomStart, startAlong } from "./units.js";

export { codesOf, reconstruct, type Tsa } from "./coder.js";

const SUBSPACE_ITERATIONS = 6;

/** Learns from the first `trainLength` buckets. Each epoch's `reconstruction` is an MSE in the input's units. */
export async function trainTsa(
  fleet: Fleet,
  trainLength: number,
  settings: TsaSettings,
  seed: number,
  startsAtRandom = false,
): Promise<Tsa & { costs: TsaEpoch[] }> {
  const { tf } = await loadTensorFlow();
  const random = seededRandom(seed, "tsa");
  const centring = fitCentring(fleet, trainLength);
  const examples = tsaExamples(fleet, trainLength, centring, settings, random);
  const k = Math.min(settings.k, examples.width);
  const start = startsAtRandom
    ? randomStart(examples.width, k, settings, random)
    : startAlong(leadingDirections(tf, examples, k, SUBSPACE_ITERATIONS, random), settings, random);
  const { active, decoderBias, costs } = descend(tf, examples, start, settings, random);
  return {
    ...centring,
    input: settings.input,
    inputs: examples.width,
    k: active.length,
    rho: settings.rho,
    encoder: active.flatMap((unit) => [...unit.encoder]),
    encoderBias: active.map((unit) => unit.bias[0]!),
    decoder: [...decoderBias].flatMap((_, output) => active.map((unit) => unit.decoder[output]!)),
    decoderBias: [...decoderBias],
    costs: costs.map((row) => ({ ...row, reconstruction: row.reconstruction * centring.scale ** 2 })),
  };
}
