import { normal, seededRandom } from "../../src/random.js";
import { START_MS } from "./series-table.js";

/** Rows of made-up machines by the hour. Each is a function of the hour and some noise, to its fields or nothing. */
export function usageText(machines, hours, header = "machine_id,ts,cpu", from = 0) {
  const lines = Object.entries(machines).flatMap(([id, fieldsAt]) => {
    const random = seededRandom(id);
    return Array.from({ length: hours }, (_, hour) => [hour, fieldsAt(hour, normal(random))])
      .filter(([hour, fields]) => hour >= from && fields !== undefined)
      .map(([hour, fields]) => `${id},${START_MS / 1000 + hour * 3600},${fields}\n`);
  });
  return `${header}\n${lines.join("")}`;
}
