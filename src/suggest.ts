import { distance } from "fastest-levenshtein";

/** A question to append to a message, if one of the names is near what was typed. */
export function suggestion(typed: string, names: string[]): string {
  // Swapped letters cost two edits but keep the length, so that breaks a tie.
  const remoteness = (name: string): number =>
    distance(typed, name) + Math.abs(typed.length - name.length) / 100;
  const [best] = names.toSorted((a, b) => remoteness(a) - remoteness(b));
  return best && distance(typed, best) <= Math.max(2, typed.length / 3) ? ` Did you mean "${best}"?` : "";
}
