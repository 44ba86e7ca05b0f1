/** sum + scale × vector. The build with relaxed SIMD does it in one instruction, which may round once instead of twice. */
export function addScaled(sum: v128, scale: v128, vector: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD
    ? f32x4.relaxed_madd(scale, vector, sum)
    : f32x4.add(sum, f32x4.mul(scale, vector));
}
