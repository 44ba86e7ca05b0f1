import { TracecastError } from "../errors.js";
import { someOf } from "../figures.js";
import { type FileKind, type FoundFile, noFiles, sortFiles } from "../files/find-files.js";
import type { Remarks, Stage } from "../runner/stage.js";
import type { Json, Unit } from "../runner/unit.js";
import { type Query, queriesIn } from "../tables/query.js";
import type { Input } from "./format.js";
import type { RowKind } from "./store/row-kinds.js";
import { openFileStore } from "./store/stored-files.js";

export const reading = queriesIn("formats/reading");
/** The task that reads a file whose SQL takes it apart. See `reading/ingest.ts` for its setting `opened_as`. */
export const INGEST = "formats/reading/ingest.js";

/** What a format says of one of its files. */
export interface FileUnit extends Unit {
  /** How messages and the table `rejects` name the file. */
  name: string;
}

export interface SourceStage extends Partial<Pick<Stage, "audit" | "isTable">> {
  name: string;
  kind: RowKind;
  files: FileUnit[];
  /** Those that it has without a file, if not those of what is retained. */
  queries?: Query[];
  /** The unit that stands in for a source without files, or the error that refuses it. */
  whenEmpty?(): FileUnit;
}

const UNPACKED_GB = 20;
const REJECTS = [reading.read("read_unparsed"), reading.table("file_rejects")];

/** A stage with a unit for each raw file. It applies the settings that every format has. */
export function sourceStage(stage: SourceStage, { settings, format }: Input): Stage {
  const { source, limits, machines } = settings;
  const { name, kind, files, whenEmpty, isTable = false, audit } = stage;
  const shared: Record<string, Json> = kind.hasBuckets ? { "machines.bucket_s": machines.bucket_s } : {};
  const decoding: Record<string, Json> = source.encoding
    ? { "source.encoding": String(source.encoding) }
    : {};
  const unpacked_gb = limits.unpacked_gb ?? format.unpackedGb ?? UNPACKED_GB;
  const unitOf = ({ name: source_name, ...unit }: FileUnit): Unit => {
    // A file that is compressed when it is rotated stays the same file.
    const key = unit.key.replace(/\.gz$/, "");
    return {
      ...unit,
      key,
      queries: [...unit.queries, ...REJECTS],
      settings: { ...unit.settings, ...shared, ...decoding, stage: name, unit: key, source_name },
      limits: { ...unit.limits, unpacked_gb, max_reject_share: source.max_reject_share },
    };
  };
  const queries = files[0]
    ? files.flatMap((file) => file.queries)
    : (stage.queries ?? kind.remainder?.queries ?? []);

  return {
    name,
    needs: [],
    queries: [...new Map([...queries, ...REJECTS].map((query) => [query.file, query])).values()],
    isTable,
    audit,
    whenEmpty: whenEmpty && (() => unitOf(whenEmpty())),
    plan() {
      const units = files.map(unitOf).sort((a, b) => (a.key < b.key ? -1 : 1));
      const twin = units.find((unit, index) => unit.key === units[index + 1]?.key);
      if (!twin) return units;
      throw new TracecastError("input", `The source has ${twin.key} twice, plain and gzipped. Remove one.`);
    },
    openStore: (context) => openFileStore({ name, kind, shared }, settings, context),
  };
}

export type Reader = Pick<Unit, "task" | "queries" | "settings">;

/** The same for the files of one kind in a folder, or for the one that the source is. */
export function folderStage(
  stage: Pick<SourceStage, "name" | "kind"> & { files: FileKind },
  input: Input,
  readerOf: (file: FoundFile, all: FoundFile[]) => Reader,
): Stage {
  const { wanted: found, others } = sortFiles(input.source, stage.files, input.out);
  const files = found.map((file) => ({
    key: file.name,
    name: file.name,
    source: file.path,
    ...readerOf(file, found),
  }));
  const whenEmpty = (): never => {
    throw noFiles(input.source, stage.files);
  };
  return {
    ...sourceStage({ ...stage, files, whenEmpty }, input),
    inspect: () => unread(others, stage.files),
  };
}

/** Notes may lie beside the data, but an archive or a workbook is likely to hold some. */
function unread(files: FoundFile[], { wanted }: FileKind): Remarks {
  const names = files.map(({ name }) => name);
  const message = `Not read, since the source's files have to be ${wanted}, plain or gzipped: ${someOf(names)}.`;
  const isData = names.some((name) => /\.(zip|bz2|xz|zst|7z|tar|tgz|xlsx?|ods|csv|swf)(\W|$)/i.test(name));
  return names.length === 0 ? {} : isData ? { warnings: [message] } : { notices: [message] };
}
