import { closest, distance } from "fastest-levenshtein";

/** A question to append to a message, if one of the names is near what was typed. */
export function suggestion(typed: string, names: string[]): string {
  const best = names.length > 0 ? closest(typed, names) : undefined;
  return best && distance(typed, best) <= Math.max(2, typed.length / 3) ? ` Did you mean "${best}"?` : "";
}
