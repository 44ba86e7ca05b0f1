import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { packagePath, readPackage } from "../package-root.js";
import { alertSentences, stragglerSentences } from "./alert-words.js";
import { comparisonSection } from "./comparison-section.js";
import type { Context, StageLine } from "./context.js";
import {
  type FleetPoint,
  fleetCards,
  fleetTrust,
  type Resized,
  type Watched,
  watchTables,
} from "./fleet-answer.js";
import { type Content, Html, html, section } from "./html.js";
import { groupTable, loadCards } from "./load-answer.js";
import { unitsOf } from "./load-words.js";
import { machineSection } from "./machine-section.js";
import { provisionCards, trustTable } from "./provision.js";
import { dataNotes, runSection } from "./run-section.js";
import { readSeries } from "./series-names.js";
import { seriesSection } from "./series-section.js";
import { stragglerSection } from "./straggler-section.js";
import { STYLE } from "./style.js";
import { readSummary } from "./summary.js";

/** Vega compiles its expressions to functions. Nothing may be loaded from anywhere. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:";

/** One page that needs no other file, with as many parts as the pipeline has tables for. */
export async function renderReport(given: Context, stages: StageLine[], madeAt: Date): Promise<string> {
  const { read, source, synthetic, time_zone } = given;
  const summary = await readSummary(read);
  const context = { ...given, units: unitsOf(summary.totals, given.units) };
  const series = await readSeries(context);
  const fleet = await read<FleetPoint>("fleet_outlook", "machine_forecasts", "machine_usage");
  const watched = await read<Watched>("watched", "machine_watchlist");
  const load = loadCards(summary, context);
  const resized = await read<Resized>("resized", "machine_sizing");
  const cards = await provisionCards(context, series);

  const body: Content = [
    section(
      load ? "Is there enough?" : cards ? "What to provision" : "Summary",
      load || cards,
      fleetCards(watched, summary),
      groupTable(summary),
      await trustTable(context, series),
      fleetTrust(summary.fleet, context),
      dataNotes(stages),
    ),
    section(
      "What needs attention",
      [...alertSentences(summary), stragglerSentences(summary).join(" ")].map(
        (line) => line && html`<p>${line}</p>`,
      ),
    ),
    section("Machines to look at", watchTables(watched, resized, summary)),
    comparisonSection(summary.comparison, context),
    await seriesSection(context, series, summary.comparison.length > 0),
    await machineSection(context, fleet, summary),
    await stragglerSection(context, summary),
    await runSection(context, stages),
  ];
  const cutoff = series[0]?.cutoff ?? fleet.find((point) => point.cutoff)?.cutoff;
  const made = madeAt.toLocaleString("en-GB", {
    timeZone: time_zone,
    dateStyle: "medium",
    timeStyle: "short",
  });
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
<body>
<header>
<h1>Capacity report</h1>
<p>${source}. ${cutoff && `The last whole bucket began ${cutoff}. `}Times are in ${time_zone}. Made ${made} by tracecast ${readPackage().version}.</p>
${synthetic && html`<p class="banner">The input is synthetic, so these figures describe no real cluster.</p>`}
${stages.flatMap(({ warnings }) => warnings).map((warning) => html`<p class="banner bad">${warning}</p>`)}
<p class="banner stale" data-made-ms="${madeAt.getTime()}" hidden>This report is over a day and a half old. If it is made every night, runs have failed or found nothing new.</p>
<noscript><p class="banner">The charts need JavaScript.</p></noscript>
</header>
<main>${body}</main>
${library("vega")}${library("vega-lite")}<script type="module">${inlined(packagePath("dist", "report", "page", "draw.js"))}</script>
</body>
</html>
`.markup;
}

function inlined(path: string): Html {
  return new Html(readFileSync(path, "utf8").replace(/^\/\/# sourceMappingURL=.*/m, ""));
}

/** Its browser build, under the licence that a copy has to carry. */
function library(name: string): Html {
  const build = dirname(createRequire(import.meta.url).resolve(name));
  const licence = readFileSync(join(build, "..", "LICENSE"), "utf8");
  return html`<script>/* ${name}\n${new Html(licence)}*/\n${inlined(join(build, `${name}.min.js`))}</script>\n`;
}
