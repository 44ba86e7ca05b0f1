const RESOLUTION = 2 ** 20;
// A float32 has 23 fraction bits, of which the trace's values use 9.
const DROPPED_BITS = 14;

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);
// So few values exist that each is spelled once, which matters at 30 million floats a part.
const spellings = new Array<string | undefined>(2 ** (31 - DROPPED_BITS)).fill(undefined);

/**
 * A non-negative resource value as the trace holds it: cut to a multiple of 2^-20 with ten significant
 * bits, then printed as C's `%.4g` would. So 0.025 is `0.02499` and 0.000003 is `2.861e-06`.
 */
export function googleFloat(value: number): string {
  float[0] = Math.floor(value * RESOLUTION) / RESOLUTION;
  const key = bits[0]! >>> DROPPED_BITS;
  const known = spellings[key];
  if (known !== undefined) return known;
  bits[0] = key << DROPPED_BITS;
  spellings[key] = fourDigits(float[0]!);
  return spellings[key];
}

function fourDigits(value: number): string {
  if (value === 0) return "0";
  // C rounds a tie to the even digit (0.015625 is 0.01562), where JavaScript rounds it up.
  const tiesDown = /^\d\.\d\d[02468]50*e/.test(value.toExponential(20));
  const rounded = Number((tiesDown ? value * (1 - 1e-9) : value).toPrecision(4));
  if (rounded >= 1e-4 && rounded < 1e4) return String(rounded);
  return rounded.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
}
