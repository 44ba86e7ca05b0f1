/** How many random cases a property of whole runs tries. Each takes seconds, so `npm test` tries few and CI more. */
export const propertyRuns = (least) => Math.max(least, Number(process.env.TRACECAST_PROPERTY_RUNS ?? 0));
