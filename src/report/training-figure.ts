import { percent } from "../figures.js";
import { groupsOf } from "../group-by.js";
import { chart, colours, countAxis, INK, valueAxis } from "./chart.js";
import { type Content, figure } from "./html.js";

/** A row of sql/report/training.sql. */
export interface Epoch {
  unique_id: string;
  class: string;
  loss: number | null;
  last_fall: number | null;
}

/** The loss curves of one series' two networks, and how much each still fell at the end. */
export function trainingFigure(rows: Epoch[]): Content {
  const endings = groupsOf(rows, "class").flatMap(([part, [{ last_fall } = { last_fall: null }]]) =>
    last_fall === null ? [] : `${part} ${last_fall < 0 ? "rose" : "fell"} by ${percent(Math.abs(last_fall))}`,
  );
  const trend =
    endings.length > 0 ? ` Over the last tenth of the epochs, the loss of ${endings.join(" and ")}.` : "";
  return figure(
    "How igru_sd's two networks trained",
    `A curve that has levelled out has converged. Each is on its own part's scale.${trend}`,
    chart(rows, [
      {
        mark: { type: "line", strokeWidth: 1.5, point: rows.length < 30 },
        encoding: {
          x: countAxis("epoch", "Epoch"),
          y: valueAxis("loss", "Training loss (MSE of scaled values)", ".3~g"),
          color: colours("class", { straggler: INK.warm, non_straggler: INK.forecast }),
        },
      },
    ]),
  );
}
