// Load against what is installed, and the waits.

import type { Context } from "../context.js";
import type { Dataset } from "../datasets.js";
import { aside, type Content, html, pair, paragraphs, section } from "../html.js";
import { outlookAdvice, RESOURCE_NAMES, stateSentences } from "../load-words.js";
import { INK, line } from "../marks.js";
import type { Summary } from "../summary.js";
import { explorer, field, picked, table, timeChart } from "../widgets.js";

const NOUN = "Resource or group";

const knows = ({ rows }: Dataset, column: string): boolean => rows.some((row) => row[column] !== null);

export async function loadParts(context: Context, { outlook, totals }: Summary): Promise<Content> {
  const { data, units, has, room, quantile } = context;
  const isFleet = has("fleet_hourly");
  const found = await data.query("load/items");
  const items = data.items(found, ({ resource, group_by, group_name }) => {
    const whole = outlook.find((row) => row.resource === resource && row.group_by === "all");
    return {
      label: `${RESOURCE_NAMES[String(resource)]}${group_by === "all" ? "" : ` of ${group_by} ${group_name}`}`,
      unit: units[String(resource)] ?? String(resource),
      note: group_by === "all" && whole ? stateSentences(whole, totals).join(" ") : "",
    };
  });
  const points = Math.max(24, Math.min(672, Math.floor(room / 4 / found.rows.length)));
  const ofTable = (grain: string): Promise<Dataset> =>
    data.query(`load/${grain === "hourly" ? "hours" : "days"}`, {
      of: items,
      digits: 4,
      variables: { points, load_table: `${isFleet ? "fleet" : "load"}_${grain}` },
    });
  const [hours, days] = [await ofTable("hourly"), await ofTable("daily")];
  const verb = isFleet ? "used" : "held";
  const actual = line(verb, verb, INK.actual);
  const installed = line("installed", "installed", INK.limit, "dashed");
  const band = "8 times in 10";
  const groups = { ...items, rows: items.rows.filter(({ group_by }) => group_by !== "all") };

  const load = section(
    "load",
    isFleet ? "What the fleet uses" : "Load",
    explorer(
      context,
      items,
      NOUN,
      paragraphs([picked("note")]),
      timeChart(
        context,
        html`${picked("label")}: ${verb} by the hour${knows(hours, "expected") && ", and the days ahead"}`,
        knows(hours, "level") &&
          `The busiest hour of tomorrow, and of the 7 days from then, should stay under the amount to plan for ${Math.round(100 * quantile)} times in 100.`,
        hours,
        {
          axis: "{unit}",
          band,
          height: 280,
          lines: [
            actual,
            ...(isFleet ? [] : [line("used", "used", INK.green)]),
            line("expected", "expected", INK.forecast),
            line("plan for", "level", INK.warm),
            installed,
          ],
        },
      ),
      timeChart(
        context,
        html`${picked("label")}: ${verb} by the day${knows(days, "expected") && ", and the months ahead"}`,
        knows(days, "expected") && "The forecast is of each week's mean.",
        days,
        {
          axis: "{unit}",
          band,
          lines: [
            actual,
            line("expected", "expected", INK.forecast),
            line("counts as full", "counts_as_full", INK.warm, "dashed"),
            installed,
          ],
        },
      ),
    ),
    table(context, "Over the same days as the first screen, in each resource's units.", groups, {
      title: "Whether each group has enough",
      fields: [
        field("Group", "load", "text", "load"),
        field("Enough?", "status", "text"),
        field("Full on", "full_on", "day"),
        field("Installed", "installed"),
        field(isFleet ? "Used" : "Held", "held_mean"),
        field("Utilisation", "utilisation", "share"),
        field("Waiting", "queued_mean"),
        field("1 in 20 waited over", "wait_p95_s", "duration"),
        field("Plan for tomorrow", "level_day"),
      ],
    }),
    items.rows.length > 0 && aside(outlookAdvice(outlook, totals).join(" ")),
    items.rows.length > 0 &&
      groups.rows.length === 0 &&
      aside(
        isFleet
          ? "For groups of machines, name a column or label in machines.group_by."
          : "For groups, name a column such as partition or account in load.group_by.",
      ),
  );
  return [load, has("waits") && (await waitsPart(context, items, hours, points))];
}

async function waitsPart(context: Context, items: Dataset, hours: Dataset, points: number): Promise<Content> {
  const usualS = Number(items.rows[0]?.wait_p95_s ?? 0);
  const [unit, unit_s] = usualS > 7200 ? ["hours", 3600] : usualS > 120 ? ["minutes", 60] : ["seconds", 1];
  const waits = await context.data.query("load/waits", {
    of: items,
    digits: 4,
    variables: { points, unit_s },
  });
  const queue = hours.rows.some(({ queued }) => queued);
  if (waits.rows.length === 0 || !(queue || waits.rows.some(({ mean }) => mean)))
    return section(
      "waits",
      "Waits",
      aside(
        waits.rows.length > 0
          ? "No job waited."
          : "Waits need each job's start beside its submit: the column Start in a Slurm dump, start in a task table, or SWF's wait time.",
      ),
    );
  return section(
    "waits",
    "Waits",
    explorer(
      context,
      items,
      NOUN,
      pair(
        timeChart(
          context,
          html`${picked("label")}: how much was waiting, by the hour`,
          "What the queued jobs asked for.",
          hours,
          {
            axis: "{unit}",
            lines: [line("waiting", "queued", INK.purple)],
          },
        ),
        timeChart(
          context,
          "How long jobs waited, by the day on which they started",
          "All jobs of the cluster or the group, whatever they asked for.",
          waits,
          {
            axis: unit,
            lines: [
              line("1 in 20 over", "p95", INK.warm, "points"),
              line("mean", "mean", INK.forecast, "points"),
              line("median", "median", INK.actual, "points"),
            ],
          },
        ),
      ),
    ),
    table(
      context,
      "Of the whole cluster, over the last four weeks.",
      await context.data.query("load/sizes"),
      {
        title: "Waits by the size of the job",
        fields: [
          field(`CPU asked for (${context.units.cpu})`, "job_size", "text"),
          field("Attempts", "attempts", "count"),
          field("Mean wait", "wait_mean_s", "duration"),
        ],
      },
    ),
  );
}
