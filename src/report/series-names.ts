import { spanName } from "../figures.js";
import type { Context } from "./context.js";
import { RESOURCE_NAMES } from "./load-words.js";

/** A row of sql/report/series.sql. */
export interface ShownSeries {
  unique_id: string;
  resource: string | null;
  measure: string | null;
  step_s: number;
  is_trained: boolean;
  all_series: number;
  cutoff: string;
}

export interface NamedSeries extends ShownSeries {
  /** What it measures: a resource, or its own id. */
  subject: string;
  title: string;
  /** Such as "hour". */
  bucket: string;
  axis: string;
}

const BUCKETS: Record<number, string> = {
  60: "minute",
  300: "5 minutes",
  3600: "hour",
  86400: "day",
  604800: "week",
};
const MONTH_S = 2_629_746;

function bucketName(seconds: number): string {
  const months = Math.round(seconds / MONTH_S);
  if (Math.abs(seconds / MONTH_S - months) > 0.07 || months === 0)
    return BUCKETS[seconds] ?? spanName(seconds);
  return { 1: "month", 3: "quarter", 12: "year" }[months] ?? `${months} months`;
}

export async function readSeries({ read, units }: Context): Promise<NamedSeries[]> {
  return (await read<ShownSeries>("series", "shown")).map((series) => {
    const bucket = bucketName(series.step_s);
    const { resource, measure } = series;
    if (resource === null) {
      const subject = series.unique_id.slice(0, 100);
      return {
        ...series,
        subject,
        title: subject,
        bucket,
        axis: `Value each ${bucket} (the input's units)`,
      };
    }
    const [subject, unit] = [RESOURCE_NAMES[resource]!, units[resource] ?? resource];
    const axis = measure === "requested" ? `Requested per ${bucket} (${unit})` : `Mean ${measure} (${unit})`;
    return { ...series, subject, title: `${subject} ${measure}, by ${bucket}`, bucket, axis };
  });
}
