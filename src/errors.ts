const EXIT_CODES = { stage: 1, usage: 2, input: 3, locked: 4, SIGINT: 130, SIGTERM: 143 } as const;

/** Whose fault it is: a stage's, the command's or settings', the input data's, another run's, or a signal's. */
export type Fault = keyof typeof EXIT_CODES;

/** An error whose message is meant for the user: the place, what was found, and what to do next. */
export class TracecastError extends Error {
  override readonly name = "TracecastError";

  constructor(
    readonly fault: Fault,
    message: string,
  ) {
    super(message);
  }

  get exitCode(): number {
    return EXIT_CODES[this.fault];
  }
}

/** Refuses an option's value that is outside these bounds. `step` is 1 for whole numbers. */
export function requireWithin(option: string, value: number, least: number, most: number, step?: 1): void {
  if (value >= least && value <= most && (!step || Number.isInteger(value))) return;
  const kind = step ? "whole number" : "number";
  throw new TracecastError("usage", `${option} is ${value}. Give a ${kind} from ${least} to ${most}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
