import { TracecastError } from "../../../errors.js";

export interface Selection {
  tables: string[];
  /** Without ranges, every part. */
  ranges?: PartRange[];
}

interface PartRange {
  first: number;
  last: number;
}

export interface ListedPart {
  path: string;
  digest: string;
  table: string;
  part: number;
  /** How many parts the table has, by the file's name. */
  partCount: number;
}

const TABLES = [
  "task_events",
  "job_events",
  "task_usage",
  "machine_events",
  "task_constraints",
  "machine_attributes",
];
// Only paths of this shape are ever written, so a list cannot name a place outside the folder.
const PART_PATH = /^(\w+)\/part-(\d{1,9})-of-(\d{1,9})\.csv(?:\.gz)?$/;

export function parseSelection(tables: string[], parts: string | undefined): Selection {
  const names = [...new Set(tables.join(",").match(/[^,\s]+/g))];
  const unknown = names.find((name) => !TABLES.includes(name));
  if (unknown !== undefined || names.length === 0) {
    const found = unknown === undefined ? "is empty" : `has the unknown table ${unknown}`;
    throw new TracecastError("usage", `--tables ${found}. Choose from ${TABLES.join(", ")}.`);
  }
  return { tables: names, ranges: parts?.split(",").map(parseRange) };
}

function parseRange(text: string): PartRange {
  const [, first, last = first] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(text.trim()) ?? [];
  if (first === undefined || Number(first) > Number(last)) {
    throw new TracecastError(
      "usage",
      `--parts has "${text}". Give numbers or rising ranges, such as 7, 0-13 or 0-3,10.`,
    );
  }
  return { first: Number(first), last: Number(last) };
}

/** The chosen files, in order of part, so that a download cut short covers the same span in every table. */
export function selectParts(digests: Map<string, string>, { tables, ranges }: Selection): ListedPart[] {
  const listed = [...digests].flatMap(([path, digest]): ListedPart[] => {
    const [, table, part, partCount] = PART_PATH.exec(path) ?? [];
    return table ? [{ path, digest, table, part: Number(part), partCount: Number(partCount) }] : [];
  });
  return tables
    .flatMap((table) => partsOfTable(listed, table, ranges))
    .sort((a, b) => a.part - b.part || a.path.localeCompare(b.path, "en"));
}

function partsOfTable(listed: ListedPart[], table: string, ranges: PartRange[] | undefined): ListedPart[] {
  const files = new Map(listed.filter((file) => file.table === table).map((file) => [file.part, file]));
  const partCount = [...files.values()][0]?.partCount;
  if (!partCount) {
    throw new TracecastError(
      "input",
      `The server's SHA256SUM lists no ${table} parts. Check --base-url, or leave the table out of --tables.`,
    );
  }
  // A table in one part spans the whole trace, so every range needs it.
  const wanted = ranges && partCount > 1 ? ranges : [{ first: 0, last: partCount - 1 }];
  const chosen = new Set<ListedPart>();
  for (const { first, last } of wanted) {
    if (last >= partCount) {
      throw new TracecastError(
        "usage",
        `--parts asks for part ${last}, but ${table} has parts 0-${partCount - 1}. Choose among those.`,
      );
    }
    for (let part = first; part <= last; part++) {
      const file = files.get(part);
      if (!file) {
        throw new TracecastError(
          "input",
          `The server's SHA256SUM lacks part ${part} of ${table}. Check --base-url, or leave the part out with --parts.`,
        );
      }
      chosen.add(file);
    }
  }
  return [...chosen];
}
