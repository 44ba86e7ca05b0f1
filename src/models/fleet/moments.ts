import type { Random } from "../../random.js";

/** A bucket of one stream: of the whole fleet, or of one machine where each is encoded alone. */
export interface Moment {
  stream: number;
  bucket: number;
}

export interface MomentRange {
  streams: number;
  from: number;
  to: number;
  stride: number;
  /** The stride grows until no more moments than this are left. */
  most: number;
}

/**
 * One moment out of every `stride`, ordered by stream and bucket. Its place within the stride is drawn, because
 * a fixed one would meet only three phases of a cycle of 24 at a stride of 8.
 */
export function sampleMoments({ streams, from, to, stride, most }: MomentRange, random: Random): Moment[] {
  const span = Math.max(0, to - from);
  const total = streams * span;
  const step = Math.max(stride, Math.ceil(total / Math.max(1, most)));
  const moments: Moment[] = [];
  for (let first = 0; first < total; first += step) {
    const index = first + Math.floor(random() * Math.min(step, total - first));
    moments.push({ stream: Math.floor(index / span), bucket: from + (index % span) });
  }
  return moments;
}
