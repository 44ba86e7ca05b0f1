import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { NO_MASK, readMask } from "../alerts/pseudonyms.js";
import { packagePath, readPackage } from "../package-root.js";
import type { Database } from "../tables/database.js";
import { timeText } from "./cells.js";
import { type Context, type ReportFacts, readerOf, type StageLine } from "./context.js";
import { openDatasets } from "./datasets.js";
import { Html, html } from "./html.js";
import { unitsOf } from "./load-words.js";
import { alertPart, answerPart } from "./parts/answer.js";
import { loadParts } from "./parts/load.js";
import { machinePart } from "./parts/machines.js";
import { comparisonPart, fleetModelPart } from "./parts/papers.js";
import { inputPart, runPart } from "./parts/run.js";
import { seriesParts } from "./parts/series.js";
import { readJobs, stragglerPart } from "./parts/stragglers.js";
import { wastePart } from "./parts/waste.js";
import { readSeries } from "./series-names.js";
import { STYLE } from "./style.js";
import { readSummary, type Summary } from "./summary.js";

/** What a mail server still takes. */
const MOST_BYTES = 4.9e6;
/** The values that are tried first, and the fewest worth trying. */
const [MOST_ROOM, LEAST_ROOM] = [900_000, 50_000];
const LINKS = {
  load: "Load",
  waits: "Waits",
  waste: "Waste",
  stragglers: "Stragglers",
  machines: "Machines",
  series: "Series",
  alerts: "Alerts",
  input: "Input",
};

/** Vega compiles its expressions to functions. Nothing may be loaded from anywhere. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:";

/** One page that needs no other file, with as many parts as `db` has views for. It is made coarser until it is small enough. */
export async function renderReport(
  db: Database,
  tables: string[],
  facts: ReportFacts,
  given: StageLine[],
): Promise<string> {
  const present = new Set(tables);
  const has = (...needed: string[]): boolean => needed.every((name) => present.has(name));
  const mask = has("pseudonyms") ? await readMask(db) : NO_MASK;
  const summary = await readSummary(readerOf(db, (needed) => has(...needed), mask));
  const stages = given.map((stage) => ({
    ...stage,
    notices: stage.notices.map(mask.text),
    warnings: stage.warnings.map(mask.text),
  }));
  const known = {
    ...facts,
    source: mask.text(facts.source),
    units: unitsOf(summary.totals, facts.units),
    has,
  };
  for (let room = MOST_ROOM; ; room /= 2) {
    const page = await renderPage(
      { ...known, room, data: openDatasets(db, present, facts, mask) },
      summary,
      stages,
    );
    if (Buffer.byteLength(page) <= MOST_BYTES || room < 2 * LEAST_ROOM) return page;
  }
}

async function renderPage(context: Context, summary: Summary, stages: StageLine[]): Promise<string> {
  const { data, source, synthetic, time_zone } = context;
  const [series, jobs] = [await readSeries(context), await readJobs(context)];
  const answer = await answerPart(
    context,
    summary,
    context.chosen.series.length > 0 ? await readSeries(context, []) : series,
    stages,
  );
  const { open, models } = await seriesParts(context, series);
  const parts = html`${[
    await loadParts(context, summary),
    await wastePart(context, summary, jobs),
    await stragglerPart(context, summary, jobs),
    await machinePart(context, summary),
    open,
    await alertPart(context),
    await inputPart(context, stages),
    models,
    await fleetModelPart(context, summary),
    await comparisonPart(context),
    runPart(context, stages),
  ]}`;
  const links = Object.entries(LINKS).map(
    ([id, name]) => parts.markup.includes(`<section id="${id}">`) && html`<a href="#${id}">${name}</a> `,
  );
  const [input] = (await data.query("input_end")).rows;
  const chosenKinds = Object.entries(context.chosen).flatMap(([kind, names]) =>
    names.length > 0 ? kind.replace(/s?$/, "s") : [],
  );
  const madeMs = Date.now();
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<link rel="icon" href="data:,">
<title>Capacity report: ${source}</title>
<style>${new Html(STYLE)}</style>
</head>
<body data-zone="${time_zone}">
<header>
<h1>Capacity report: ${source}</h1>
<p class="aside">${input && `The input ends on ${timeText(Number(input.input_end), time_zone)}. `}Times are in ${time_zone}. Made on ${timeText(madeMs / 1000, time_zone)} by tracecast ${readPackage().version}.</p>
${chosenKinds.length > 0 && html`<p class="banner">Past the first screen, this page has only the ${chosenKinds.join(" and ")} that were chosen.</p>`}
${synthetic && html`<p class="banner">The input is synthetic, so these figures describe no real cluster.</p>`}
${stages.flatMap(({ warnings }) => warnings).map((warning) => html`<p class="banner bad">${warning}</p>`)}
<p class="banner stale" data-made-ms="${madeMs}" hidden>This report is over a day and a half old. If it is made every night, runs have failed or found nothing new.</p>
<noscript><p class="banner">Charts, and all but the first rows of tables, need JavaScript.</p></noscript>
<nav aria-label="Parts">${links}</nav>
</header>
<main>${answer}${parts}</main>
${data.scripts()}${library("vega")}${library("vega-lite")}<script type="module">/* Includes d3-dsv
${licenceOf("d3-dsv")}*/
${inlined(packagePath("dist", "report", "page.js"))}</script>
</body>
</html>
`.markup;
}

function inlined(path: string): Html {
  return new Html(readFileSync(path, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, ""));
}

const folderOf = (name: string): string => dirname(createRequire(import.meta.url).resolve(name));
/** A copy has to carry it. */
const licenceOf = (name: string): Html =>
  new Html(readFileSync(join(folderOf(name), "..", "LICENSE"), "utf8"));

const library = (name: string): Html =>
  html`<script>/* ${name}\n${licenceOf(name)}*/\n${inlined(join(folderOf(name), `${name}.min.js`))}</script>\n`;
