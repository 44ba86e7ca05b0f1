import { existsSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { Document } from "yaml";
import { messageOf, TracecastError } from "../errors.js";
import type { Guesses } from "../formats/format.js";
import { FORMATS } from "../formats/list.js";
import { applyAssignment } from "../pipeline/load-pipeline.js";
import { draftPipeline } from "./draft.js";
import { type Tried, tryDraft } from "./preview.js";
import { recognise, type Source } from "./recognise.js";
import { secondGuesses } from "./second-guesses.js";
import type { Stated } from "./table-head.js";

export interface InitOptions {
  force?: boolean;
  format?: string;
  /** Each is `key=value`. */
  set?: string[];
}

export interface Drafted extends Source {
  preview: Tried;
  /** Settings that read the source too, in place of a guess. */
  alternatives: Guesses;
}

const PERCENT: Guesses = {
  "machines.capacity": [100, "What a full machine reads. The values look like percentages."],
};
const SHORT: Guesses = {
  "forecast.grain": ["5min", "The input is too short to forecast hours."],
  "forecast.horizon": [24],
};

/** Writes a pipeline for the files at `path` to `file`, if it can read them. */
export async function initPipeline(
  path: string,
  file: string,
  { force, format, set = [] }: InitOptions = {},
): Promise<Drafted> {
  if (!force && existsSync(file))
    throw new TracecastError(
      "usage",
      `${file} exists. Name another with --file, or replace it with --force.`,
    );
  const given = new Document({});
  const keys = set.map((assignment) => applyAssignment(given, assignment));
  const stated: Stated = { ...given.toJS().source, ...(format && { format }) };
  if (stated.format && !FORMATS.some(({ name }) => name === stated.format))
    throw new TracecastError(
      "usage",
      `There is no format ${stated.format}. Expected one of ${FORMATS.map(({ name }) => name).join(", ")}.`,
    );

  const [source, folder] = [resolve(path), dirname(resolve(file))];
  const recognised = await recognise(source, join(folder, "out"), stated);
  const { files = [] } = recognised;
  const isOneFile = !recognised.format.jobs && !recognised.format.usage;
  if (isOneFile && files.length > 1)
    throw new TracecastError(
      "input",
      `${source} holds several files, and series come from one. Name that file.`,
    );
  // So is one whose name the format would pass over in a folder.
  const named = isOneFile || files[0]?.name === "" ? files[0]!.path : source;

  async function settle(guess: Source): Promise<Drafted> {
    try {
      const preview = await tryDraft(draftPipeline(guess, named, set, resolve), guess);
      const found = { ...(preview.is_percent && PERCENT), ...(preview.is_short && !preview.part && SHORT) };
      const isNew = Object.keys(found).some((key) => !keys.includes(key) && !guess.settings?.[key]);
      if (!isNew) return { ...guess, preview, alternatives: {} };
      return await settle({ ...guess, settings: { ...guess.settings, ...found } });
    } catch (error) {
      if (!(error instanceof TracecastError && error.fault === "input")) throw error;
      const tries = await Promise.allSettled(secondGuesses(guess, error.message, keys).map(settle));
      const read = tries.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
      if (read.length === 0) throw (tries[0] as PromiseRejectedResult | undefined)?.reason ?? error;
      return read.length === 1 ? read[0]! : closerDates(read);
    }
  }
  const drafted = await settle(recognised).catch((error: unknown) => {
    throw error instanceof TracecastError && error.fault === "input" ? unread(recognised, error) : error;
  });

  function place(given: string): string {
    const near = relative(folder, given) || ".";
    return near.startsWith("..") ? resolve(given) : near;
  }
  try {
    writeFileSync(file, draftPipeline(drafted, named, set, place), {
      flag: force ? "w" : "wx",
    });
  } catch (error) {
    throw new TracecastError("usage", `Cannot write ${file}: ${messageOf(error)}.`);
  }
  return drafted;
}

/** Of a day and a month that may be either way round, the wrong reading spreads a few days over months. */
function closerDates(read: Drafted[]): Drafted {
  const [closer, other] = read.sort((a, b) => a.preview.span_s! - b.preview.span_s!) as [Drafted, Drafted];
  const [first, second] = read.map(({ settings }) => settings!["source.date_format"]![0]);
  if (closer.preview.span_s !== other.preview.span_s)
    return { ...closer, alternatives: { "source.date_format": [second!] } };
  throw new TracecastError(
    "input",
    `Its dates may have the day or the month first. Add --set source.date_format='${first}' or --set source.date_format='${second}'.`,
  );
}

function unread({ what, others }: Source, { message }: TracecastError): TracecastError {
  const keys = [...new Set(message.match(/\b(source|machines)\.[a-z_]+|\btime_zone\b/g))].filter(
    (key) => !message.includes(`--set ${key}`),
  );
  const advice = [
    keys.length > 0 && `A setting is given as ${keys.map((key) => `--set ${key}=…`).join(" or ")}.`,
    ...others.map((other) => `For ${other.what}, add --format ${other.format.name}.`),
  ];
  return new TracecastError(
    "input",
    [`Taken for ${what}, and no pipeline was written. ${message}`, ...advice].filter(Boolean).join(" "),
  );
}
