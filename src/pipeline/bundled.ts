import { readdirSync, statSync } from "node:fs";
import { TracecastError } from "../errors.js";
import { packagePath } from "../package-root.js";
import { suggestion } from "../suggest.js";

export function bundledPipelines(): string[] {
  return readdirSync(packagePath("pipelines"))
    .map((name) => name.replace(/\.yaml$/, ""))
    .sort();
}

/** A file of that name, or else the bundled pipeline that `slurm`, `slurm.yaml` or `pipelines/slurm.yaml` names. */
export function locatePipeline(given: string): string {
  const stat = statSync(given, { throwIfNoEntry: false });
  const name = /^(?:pipelines\/)?([\w-]+)(?:\.yaml)?$/.exec(given)?.[1];
  if (name === undefined || (stat && !stat.isDirectory())) return given;
  const names = bundledPipelines();
  if (names.includes(name)) return packagePath("pipelines", `${name}.yaml`);
  throw new TracecastError(
    "usage",
    `Cannot read the pipeline ${given}: there is no such file.${suggestion(name, names)} The bundled ones are ${names.join(", ")}.`,
  );
}
