/** Steps are pooled in bands that double: 1 is band 0, 2 to 3 band 1, 4 to 7 band 2 and so on. */
export const bandOf = (step: number): number => 31 - Math.clz32(step);
