import { type Random, shuffle } from "../../../random.js";
import { type Centring, centred } from "../centring.js";
import { type Fleet, rewindFleet } from "../fleet.js";
import type { TsaSettings } from "../fleet-settings.js";
import { sampleMoments } from "../moments.js";
import { inputAt, streamCount } from "./coder.js";

export interface TsaExamples {
  count: number;
  /** D */
  width: number;
  /** [N, D], centred, with gaps filled. */
  inputs: Float32Array;
  /** [N, D]: 1 where the input was observed, else 0. */
  known: Float32Array;
}

const MOST_EXAMPLES = 8192;
const MOST_VALUES = 2 ** 23;

/** The training span's inputs in a drawn order, thinned evenly where there are too many. */
export function tsaExamples(
  fleet: Fleet,
  trainLength: number,
  centring: Centring,
  { input, window }: TsaSettings,
  random: Random,
): TsaExamples {
  const { machines } = fleet;
  const width = input === "fleet" ? machines : window;
  const layout = { input, inputs: width };
  const values = centred(rewindFleet(fleet, trainLength), centring);
  const most = Math.min(MOST_EXAMPLES, Math.floor(MOST_VALUES / width));
  const range = { streams: streamCount(layout, machines), from: 0, to: trainLength, stride: 1, most };
  const rows = sampleMoments(range, random)
    .map((moment) => ({
      inputs: inputAt(layout, values, machines, moment),
      known: inputAt(layout, fleet.values, machines, moment, Number.NaN).map((x) =>
        Number.isNaN(x) ? 0 : 1,
      ),
    }))
    .filter((row) => row.known.includes(1));
  if (rows.length === 0)
    throw new Error("too sparse: the training span is nearly all gaps; use longer buckets");

  const places = rows.map((_, index) => index);
  shuffle(places, random);
  const inputs = new Float32Array(rows.length * width);
  const known = new Float32Array(rows.length * width);
  for (const [index, row] of rows.entries()) {
    inputs.set(row.inputs, places[index]! * width);
    known.set(row.known, places[index]! * width);
  }
  return { count: rows.length, width, inputs, known };
}
