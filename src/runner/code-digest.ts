import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { initSync, parse } from "es-module-lexer";
import { digestOf } from "../digest.js";
import { LOADED_BY, packagePath } from "../package-root.js";

interface Module {
  digest: string;
  /** What it imports or loads: relative paths, and libraries. */
  specifiers: string[];
}

/** Returns the digest of a task's module, of all that it imports or loads, and of their libraries' installed versions. */
export function createCodeDigester(): (task: string) => string {
  initSync();
  const modules = new Map<string, Module>();
  return (task) => {
    const [files, libraries] = [new Set([task]), new Set<string>()];
    for (const file of files) {
      if (!modules.has(file)) modules.set(file, readModule(file));
      for (const specifier of modules.get(file)!.specifiers) {
        if (specifier.startsWith(".")) files.add(join(dirname(file), specifier));
        else if (!specifier.startsWith("node:"))
          libraries.add(specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/"));
      }
    }
    const digests = [...files].map((file) => [file, modules.get(file)!.digest]);
    return digestOf(JSON.stringify([digests, [...libraries].map((name) => [name, installedVersion(name)])]));
  };
}

function readModule(file: string): Module {
  const content = readFileSync(packagePath("dist", file));
  const [imports] = file.endsWith(".js") ? parse(content.toString()) : [[]];
  return {
    digest: digestOf(content),
    specifiers: [...imports.flatMap(({ n }) => n ?? []), ...(LOADED_BY[file] ?? [])],
  };
}

/** Undefined for an optional library that is not there. Not every package exports its package.json. */
function installedVersion(library: string): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths(library) ?? [];
  const path = folders.map((folder) => join(folder, library, "package.json")).find(existsSync);
  return path && (JSON.parse(readFileSync(path, "utf8")) as { version: string }).version;
}
