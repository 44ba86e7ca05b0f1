import { outputsOf, type Stage } from "../runner/stage.js";
import {
  entryName,
  nameOf,
  nextNumber,
  putEntry,
  readEntries,
  storedFiles,
} from "../runner/store-entries.js";

/**
 * A stage of one unit that builds on what it made last. The store keeps that, and its queries read each table of it as
 * `earlier_NAME`. They have to give the same again from their own output, since that alone does not rerun them.
 */
export function remembering(stage: Stage): Stage {
  return {
    ...stage,
    async plan(inputs, store) {
      const last = readEntries(store.folder, stage.name).at(-1);
      const earlier = outputsOf(stage).flatMap(({ name }) =>
        last ? [[`earlier_${name}`, storedFiles(last, name)]] : [],
      );
      const reads = Object.fromEntries(Object.keys(inputs).map((name) => [name, null]));
      return (await stage.plan(inputs, store)).map((unit) => ({
        ...unit,
        stored: Object.fromEntries(earlier),
        reads,
      }));
    },
    openStore: ({ store }) => ({
      async save([unit]) {
        const entries = readEntries(store.folder, stage.name);
        const name = entryName(unit!, null);
        if (entries.length === 0 || nameOf(entries.at(-1)!) !== name)
          await putEntry(store.folder, name, unit!, null, nextNumber(entries));
      },
    }),
  };
}
