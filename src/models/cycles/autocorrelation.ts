/** By lag, up to half the length, as a share of the variance. `values` have a mean of 0 and no gaps. */
export function autocorrelation(values: Float64Array): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(1.5 * values.length + 2));
  const [real, imaginary] = [new Float64Array(size), new Float64Array(size)];
  real.set(values);
  transform(real, imaginary);
  // The power spectrum is real and even, so its inverse transform is its transform (Wiener and Khinchin).
  const power = real.map((part, index) => part ** 2 + imaginary[index]! ** 2);
  transform(power, imaginary.fill(0));
  return power.slice(0, (values.length >> 1) + 2).map((sum) => sum / (power[0]! || 1));
}

/** Cooley and Tukey's, in place. The length is a power of two, and `imaginary` starts as zeros. */
function transform(real: Float64Array, imaginary: Float64Array): void {
  const size = real.length;
  for (let index = 1, reversed = 0; index < size; index++) {
    let bit = size >> 1;
    for (; reversed & bit; bit >>= 1) reversed ^= bit;
    reversed ^= bit;
    if (index >= reversed) continue;
    const swapped = real[index]!;
    real[index] = real[reversed]!;
    real[reversed] = swapped;
  }
  for (let half = 1; half < size; half *= 2) {
    for (let offset = 0; offset < half; offset++) {
      const cos = Math.cos((Math.PI * offset) / half);
      const sin = -Math.sin((Math.PI * offset) / half);
      for (let low = offset; low < size; low += 2 * half) {
        const high = low + half;
        const turnedReal = real[high]! * cos - imaginary[high]! * sin;
        const turnedImaginary = real[high]! * sin + imaginary[high]! * cos;
        real[high] = real[low]! - turnedReal;
        imaginary[high] = imaginary[low]! - turnedImaginary;
        real[low]! += turnedReal;
        imaginary[low]! += turnedImaginary;
      }
    }
  }
}
