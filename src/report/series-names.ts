import { spanName } from "../figures.js";
import type { Context } from "./context.js";

/** A row of sql/report/series.sql. */
export interface ShownSeries {
  unique_id: string;
  resource: string | null;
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
  /** Empty where only the user knows it. */
  unit: string;
  axis: string;
}

const RESOURCES: Record<string, string> = { cpu: "CPU", memory: "Memory", gpu: "GPUs" };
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
    const { resource } = series;
    if (resource === null) {
      const subject = series.unique_id.slice(0, 100);
      return {
        ...series,
        subject,
        title: subject,
        bucket,
        unit: "",
        axis: `Value each ${bucket} (the input's units)`,
      };
    }
    const [subject, unit] = [RESOURCES[resource]!, units[resource]!];
    return {
      ...series,
      subject,
      title: `${subject} by ${bucket}`,
      bucket,
      unit,
      axis: `Requested per ${bucket} (${unit})`,
    };
  });
}
