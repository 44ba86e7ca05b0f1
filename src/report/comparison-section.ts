import { groupsOf } from "../group-by.js";
import { chart, colours, INK, valueAxis } from "./chart.js";
import type { Context } from "./context.js";
import { type Content, figure, pair, section } from "./html.js";
import type { Comparison } from "./summary.js";

/** IGRU-SD's comparison of models, beside the figures that its paper reports. */
export function comparisonSection(compared: Comparison[], { reported_mape }: Context): Content {
  const rows = compared.map(({ unique_id, grain, ahead, model, labels, mape_mean, mape_sd }) => ({
    title: `${unique_id}, ${ahead} ahead`,
    name: labels ? `${model}, ${labels}` : model,
    measured: mape_mean,
    low: mape_mean && mape_mean - (mape_sd ?? 0),
    high: mape_mean && mape_mean + (mape_sd ?? 0),
    reported: reported_mape[grain]?.[model] ?? null,
  }));
  const y = { field: "name", type: "nominal", sort: null, title: null } as const;
  const x = (field: string): ReturnType<typeof valueAxis> => valueAxis(field, "Error (MAPE, %)");
  const color = colours("part", { "measured here": "#80ccff", "in the paper": INK.warm });
  const figures = groupsOf(rows, "title").map(([title, same]) =>
    figure(
      title,
      "The line spans one standard deviation over the seeds. The paper's figures are on Google's real trace.",
      chart(
        same,
        [
          {
            transform: [{ calculate: "'measured here'", as: "part" }],
            mark: { type: "bar", tooltip: true },
            encoding: { y, x: x("measured"), color },
          },
          { mark: { type: "rule", color: INK.actual }, encoding: { y, x: x("low"), x2: { field: "high" } } },
          {
            transform: [{ calculate: "'in the paper'", as: "part" }],
            mark: { type: "point", shape: "diamond", filled: true, size: 70, opacity: 1 },
            encoding: { y, x: x("reported"), color },
          },
        ],
        26 * same.length,
      ),
    ),
  );
  return section("The paper's comparison", pair(figures));
}
