import { TracecastError } from "../errors.js";
import type { Json, Stage, Unit } from "../runner/stage.js";
import { UNPARSED_SQL } from "../sources/rejects.js";
import { formatOf } from "./formats.js";
import type { Settings } from "./settings.js";
import type { RowKind } from "./store/row-kinds.js";
import { openFileStore } from "./store/stored-files.js";

/** What a format says of one of its files. */
export interface FileUnit extends Unit {
  /** How messages and the table `rejects` name the file. */
  name: string;
}

export interface SourceStage extends Partial<Pick<Stage, "audit" | "isTable">> {
  name: string;
  kind: RowKind;
  files(): FileUnit[] | Promise<FileUnit[]>;
  /** The unit that stands in for a source without files, or the error that refuses it. */
  whenEmpty?(): FileUnit;
  /** Settings that all its files have to be read with, or their datasets would not add up. */
  shared?: Record<string, Json>;
}

/** Alibaba's machine_usage unpacks to nine. */
const UNPACKED_GB = 20;

/** A stage with a unit for each raw file. It applies the settings that every format has. */
export function sourceStage(stage: SourceStage, settings: Settings): Stage {
  const { source, limits } = settings;
  const { name, kind, files, whenEmpty, shared = {}, isTable = false, audit } = stage;
  const unpacked_gb = limits.unpacked_gb ?? formatOf(source.format).unpackedGb ?? UNPACKED_GB;
  const unitOf = ({ name: source_name, ...unit }: FileUnit): Unit => {
    // A file that is compressed when it is rotated stays the same file.
    const key = unit.key.replace(/\.gz$/, "");
    return {
      ...unit,
      key,
      queries: {
        ...unit.queries,
        read_unparsed: UNPARSED_SQL,
        file_rejects: "sources/file_rejects.sql",
      },
      settings: { ...unit.settings, ...shared, stage: name, unit: key, source_name },
      limits: { ...unit.limits, unpacked_gb, max_reject_share: source.max_reject_share },
    };
  };

  return {
    name,
    needs: [],
    isTable,
    audit,
    whenEmpty: whenEmpty && (() => unitOf(whenEmpty())),
    async plan() {
      const units = (await files()).map(unitOf).sort((a, b) => (a.key < b.key ? -1 : 1));
      const twin = units.find((unit, index) => unit.key === units[index + 1]?.key);
      if (!twin) return units;
      throw new TracecastError("input", `The source has ${twin.key} twice, plain and gzipped. Remove one.`);
    },
    openStore: (context) => openFileStore({ name, kind, shared }, settings, context),
  };
}
