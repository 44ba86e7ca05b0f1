// A metric's folder. Each file is one page, named after its first and last step, so the names say what is still to fetch.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { TracecastError } from "../../../errors.js";
import { partialPath } from "../../../files/download/download.js";
import type { Page } from "./range-query.js";

const NAME = /^(\d{8}T\d{6}Z)-(\d{8}T\d{6}Z)\.json\.gz$/;
/** The dot hides it from `tracecast run`. */
const QUERY_FILE = ".query";

const stampOf = (seconds: number): string =>
  new Date(1000 * seconds).toISOString().replace(/[-:]|\.000/g, "");
const secondsOf = (stamp: string): number =>
  Date.parse(stamp.replace(/(....)(..)(..T..)(..)/, "$1-$2-$3:$4:")) / 1000;

/** The earliest first. */
export function savedPages(folder: string): Page[] {
  return (existsSync(folder) ? readdirSync(folder).sort() : []).flatMap((name) => {
    const [, from, until] = NAME.exec(name) ?? [];
    return from ? { from: secondsOf(from), until: secondsOf(until!) } : [];
  });
}

/** The pages of at most `steps` that cover what `saved` leave of a span. */
export function missingPages(span: Page, saved: Page[], stepS: number, steps: number): Page[] {
  const pages: Page[] = [];
  let from = span.from;
  for (const next of [...saved, { from: Infinity, until: Infinity }]) {
    const last = Math.min(next.from - stepS, span.until);
    for (; from <= last; from = pages.at(-1)!.until + stepS)
      pages.push({ from, until: Math.min(from + (steps - 1) * stepS, last) });
    from = Math.max(from, next.until + stepS);
  }
  return pages;
}

const describe = (query: string, stepS: number): string => `step ${stepS} s\n${query}\n`;

/** Another query's values would pass for a change in the machines. */
export function requireSameQuery(folder: string, query: string, stepS: number): void {
  const path = join(folder, QUERY_FILE);
  if (
    savedPages(folder).length === 0 ||
    !existsSync(path) ||
    readFileSync(path, "utf8") === describe(query, stepS)
  )
    return;
  throw new TracecastError(
    "usage",
    `${folder} holds the replies to another query or step, which ${path} has. Choose another folder, or delete that file if the two measure the same.`,
  );
}

export function savePage(
  folder: string,
  { from, until }: Page,
  reply: string,
  query: string,
  stepS: number,
): void {
  writeWhole(join(folder, QUERY_FILE), describe(query, stepS));
  writeWhole(join(folder, `${stampOf(from)}-${stampOf(until)}.json.gz`), gzipSync(reply));
}

function writeWhole(path: string, content: string | Buffer): void {
  const aside = partialPath(`${path}.${process.pid}`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(aside, content, { flush: true });
    renameSync(aside, path);
  } finally {
    rmSync(aside, { force: true });
  }
}
