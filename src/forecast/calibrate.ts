import type { Task } from "../runner/unit.js";
import { runQueries, withUnitDatabase } from "../stages/run-queries.js";
import { appendColumns } from "../tables/append.js";
import { columnsOf, readNumbered } from "../tables/arrow.js";
import { readRows, readSql } from "../tables/database.js";
import { fileOf } from "../tables/query.js";
import { type Calibration, calibrateBands } from "./calibration.js";

type Settings = { quantiles: number[]; capacity: { quantile: number } };

const DECILES = Array.from({ length: 9 }, (_, index) => (index + 1) / 10);
const WITH_COLUMNS = [0.1, 0.5, 0.9, 0.95];

/** What follows the `q` in a column's name: 05, 20, 97_5. */
const percentOf = (quantile: number): string =>
  String(Number((100 * quantile).toFixed(6)))
    .replace(/^\d(?!\d)/, "0$&")
    .replace(".", "_");

/** Works out the quantiles of the errors of a batch's series, and hands them to SQL as the table `calibrated`. */
export const perform: Task = (assignment) =>
  withUnitDatabase(assignment, async (db) => {
    const { queries, settings } = assignment.unit;
    const { quantiles, capacity } = settings as Settings;
    const named = new Map(
      [...WITH_COLUMNS, ...quantiles].map((quantile) => [`e${percentOf(quantile)}`, quantile]),
    );
    named.set("e_capacity", capacity.quantile);
    const levels = [...new Set([...named.values(), ...DECILES])].sort((a, b) => a - b);

    await runQueries(
      db,
      assignment,
      queries.filter(({ kind }) => kind === "macros"),
    );
    await db.run(`CREATE TABLE calibrations AS\n${readSql(db, fileOf(queries, "read_calibrations"))}`);
    const errorsOf = await readNumbered(db, readSql(db, fileOf(queries, "read_errors")));
    const rows = (await readRows<Calibration & { number: number }>(db, "FROM calibrations")).flatMap(
      (wanted) => {
        const column = columnsOf(errorsOf(wanted.number));
        const errors = {
          from_step: Int32Array.from(column("from_step")),
          due: Int32Array.from(column("due")),
          error: Float64Array.from(column("error")),
          scale: Float64Array.from(column("scale")),
        };
        return calibrateBands(wanted, errors, levels).map((band) =>
          Object.assign(band, { number: wanted.number }),
        );
      },
    );

    const wholes = ["number", "calibrated_at", "from_step", "buckets"] as const;
    const columns = [
      ...wholes.map((name) => `${name} INTEGER`),
      ...[...named.keys(), "e_mean"].map((name) => `${name} DOUBLE`),
    ];
    await db.run(`CREATE TABLE calibrated (${columns}, deciles DOUBLE[])`);
    const deciles = new Float64Array(rows.length * DECILES.length);
    for (const [place, level] of DECILES.map((decile) => levels.indexOf(decile)).entries())
      for (let row = 0; row < rows.length; row++)
        deciles[row * DECILES.length + place] = rows[row]!.quantiles[level]!;
    await appendColumns(db, "calibrated", [
      ...wholes.map((name) => new Int32Array(rows.map((row) => row[name]))),
      ...[...named.values()]
        .map((quantile) => levels.indexOf(quantile))
        .map((level) => new Float64Array(rows.map((row) => row.quantiles[level]!))),
      new Float64Array(rows.map((row) => row.mean)),
      deciles,
    ]);
    return runQueries(
      db,
      assignment,
      queries.filter(({ kind }) => kind !== "macros"),
    );
  });
