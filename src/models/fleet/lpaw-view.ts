import { type Centring, centred } from "./centring.js";
import type { Fleet } from "./fleet.js";
import type { Moment } from "./moments.js";
import { decode, encode, streamCount, type Tsa } from "./tsa/coder.js";

/** What stands between the machines and the network. `spread` is the root mean square of the codes. */
export type Coding = { tsa: Tsa; spread: number } | { tsa: null; centring: Centring };

/** A fleet as the network sees it: streams of vectors of K. */
export interface View {
  streams: number;
  /** K */
  width: number;
  /** [K], with gaps carried forward. */
  input(moment: Moment): Float32Array;
  /** [K], with NaN for what was not observed. */
  target(moment: Moment): Float32Array;
  /** Writes the machines that a stream's `output` [K] stands for into `row` [M], in the input's units. */
  decode(output: Float32Array, stream: number, row: Float32Array): void;
}

export function viewOf(coding: Coding, fleet: Fleet): View {
  return coding.tsa ? codeView(coding.tsa, coding.spread, fleet) : machineView(coding.centring, fleet);
}

/** Codes are made on demand, since in window mode all of them together are K times the fleet's size. */
function codeView(tsa: Tsa, spread: number, fleet: Fleet): View {
  const values = centred(fleet, tsa);
  const input = (moment: Moment): Float32Array =>
    encode(tsa, values, moment).map((code, unit) => (code - tsa.encoderBias[unit]!) / spread);
  // A fleet's code mixes all machines, so it is unknown only where none of them reports.
  const isGap = ({ stream, bucket }: Moment): boolean =>
    tsa.input === "fleet"
      ? rowOf(fleet.values, fleet, bucket).every(Number.isNaN)
      : Number.isNaN(fleet.values[bucket * fleet.machines + stream]);
  return {
    streams: streamCount(tsa, fleet.machines),
    width: tsa.k,
    input,
    target: (moment) => (isGap(moment) ? new Float32Array(tsa.k).fill(Number.NaN) : input(moment)),
    decode(output, stream, row) {
      const code = output.map((value, unit) => value * spread + tsa.encoderBias[unit]!);
      decode(tsa, code, stream, row);
    },
  };
}

function machineView(centring: Centring, fleet: Fleet): View {
  const { centres, scale } = centring;
  const values = centred(fleet, centring);
  return {
    streams: 1,
    width: fleet.machines,
    input: ({ bucket }) => rowOf(values, fleet, bucket),
    target: ({ bucket }) =>
      rowOf(fleet.values, fleet, bucket).map((value, machine) => (value - centres[machine]!) / scale),
    decode: (output, _, row) => row.set(output.map((value, machine) => centres[machine]! + scale * value)),
  };
}

function rowOf(values: Float32Array, { machines }: Fleet, bucket: number): Float32Array {
  return values.subarray(bucket * machines, (bucket + 1) * machines);
}
