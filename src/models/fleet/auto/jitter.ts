/** Where in its step, from 0 to 1, an evenly spaced pick falls. By the golden ratio, the picks never lock onto one phase of a cycle. */
export const jitterOf = (index: number): number => (index * 0.618034) % 1;
