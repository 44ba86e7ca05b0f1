/** Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    groups.get(key)?.push(item) ?? groups.set(key, [item]);
  }
  return groups;
}

/** The rows that have each value of a column, in the order in which the values first appear. */
export const groupsOf = <Row, Key extends keyof Row>(rows: Row[], key: Key): [Row[Key], Row[]][] => [
  ...groupBy(rows, (row) => row[key]),
];
