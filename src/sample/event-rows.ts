import { EVENT } from "./event-types.js";
import { googleFloat } from "./google-float.js";
import type { JobPlan } from "./job-plans.js";
import type { Request } from "./programs.js";

/** Why a record was synthesised by the trace's publisher. A real record has none. */
export const MISSING_INFO = { none: "", noTransition: "0", noCreation: "2" } as const;

export interface TaskState {
  index: number;
  request: Request | null;
  machine: { id: number } | null;
}

export function jobEventRow(time: number | string, job: JobPlan, event: number): string {
  const missingInfo = event === EVENT.submit && job.request === null ? MISSING_INFO.noCreation : "";
  return `${time},${missingInfo},${job.id},${event},${job.user},${job.schedulingClass},${job.name},${job.logicalName}`;
}

export function taskEventRow(
  time: number | string,
  job: JobPlan,
  { index, request, machine }: TaskState,
  event: number,
  missingInfo: string,
): string {
  const requested =
    request === null
      ? ",,,"
      : `${googleFloat(request.cpu)},${googleFloat(request.memory)},${googleFloat(request.disk)},${Number(job.needsDifferentMachines)}`;
  const owner = `${job.user},${job.schedulingClass},${job.priority}`;
  return `${time},${missingInfo},${job.id},${index},${machine?.id ?? ""},${event},${owner},${requested}`;
}
