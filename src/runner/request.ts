import type { Origin, TableEntry } from "./manifest.js";
import type { Stage } from "./stage.js";
import type { Source } from "./store.js";

/** What a run is asked to do. */
export interface RunRequest {
  /** The pipeline's. */
  file: string;
  stages: Stage[];
  out: string;
  /** Another output folder, whose finished units and store the run may copy. */
  from?: string;
  origin: Origin;
  source: Source;
  describe(table: string): Omit<TableEntry, "stages">;
  /** The text of `views.sql`, for the build in the folder `root`. */
  viewsOf(root: string, tables: Record<string, TableEntry>): string;
  /** Brings a folder of an older format version to today's. The run holds the folder. */
  migrate(scratch: string): Promise<void>;
  /** Selectors, as `selectStages` reads them. */
  select: string[];
  /** Run the selected stages even if they are up to date. */
  force: boolean;
}
