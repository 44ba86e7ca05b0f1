// What is picked and zoomed into stands in the address, so that a link can be passed on.

export const held = (name: string): string | null => new URLSearchParams(location.hash.slice(1)).get(name);

/** The last name is the one that a link scrolls to. */
export function hold(name: string, value: string | null): void {
  const all = new URLSearchParams(
    [...new URLSearchParams(location.hash.slice(1))].filter(([other, its]) => other !== name && its !== ""),
  );
  if (value !== null) all.append(name, value);
  history.replaceState(null, "", `#${all}`);
}

export const heldNames = (): string[] =>
  [...new URLSearchParams(location.hash.slice(1))].flatMap(([name, value]) => (value ? name : []));
