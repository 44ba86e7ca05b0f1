import { defineForecaster, type Learned } from "../../forecaster.js";
import type { FleetContext, FleetModel, FleetPredictor } from "../fleet.js";
import type { Tsa } from "../tsa/coder.js";
import { type EncodedFleet, encoded } from "./encoded-fleet.js";
import { type ErrorSums, hasDenseLessons, join, lessonCutoffs } from "./join.js";
import { marginsOf } from "./margins.js";
import { MEMBERS, memberForecasts } from "./members.js";
import { fitPaths, type Path, type PathState } from "./path.js";
import { spreadOf } from "./rolling-statistics.js";
import { tame, usualTopOf } from "./tame.js";

export interface AutoState {
  usualTop: number;
  tsa: Tsa | null;
  path: PathState;
  /** By horizon: the members' errors on the validation span, and how far above the forecast each machine's upper quantile lies. */
  sums: ErrorSums[];
  margins: { own: number[]; fleet: number }[];
}

/** Bounds the memory: the members' forecasts that are held at once. */
const MOST_MEMBER_VALUES = 2 ** 25;

/** Joins `view`, a trained model of the whole fleet, with a per-machine path that also reads `tsa`. See docs/machine-auto.md. */
export function fleetAuto(
  context: FleetContext,
  view: FleetPredictor,
  quantile: number,
  tsa: Tsa | null = null,
): FleetModel {
  /** Joins the members at `asked`, learning on from `before` up to the bucket `until`. */
  function joinAt(
    path: Path,
    fleet: EncodedFleet,
    before: ErrorSums[],
    asked: Int32Array,
    until: number,
  ): ReturnType<typeof join>[] {
    const waiting = context.horizons.map((horizon, index) => {
      const lessons = lessonCutoffs(before[index]!, horizon, fleet.start, until);
      // L-PAW is of no use a few buckets ahead, and there would be asked far more often.
      const isViewed = !hasDenseLessons(before[index]!, horizon);
      return { index, horizon, lessons, isViewed, cutoffs: union([lessons, asked]) };
    });
    const cutoffs = union(waiting.filter(({ isViewed }) => isViewed).map((each) => each.cutoffs));
    const views = { cutoffs, values: view.predict(fleet, cutoffs) };
    const joined: ReturnType<typeof join>[] = [];
    while (joined.length < waiting.length) {
      let room = MOST_MEMBER_VALUES;
      const some = waiting.slice(joined.length).filter((each, place) => {
        room -= each.cutoffs.length * fleet.machines * MEMBERS.length;
        return place === 0 || room >= 0;
      });
      for (const [place, forecasts] of memberForecasts(context, path, fleet, some, views).entries())
        joined.push(join(fleet, { ...some[place]!, forecasts }, before[some[place]!.index]!, asked, until));
    }
    return joined;
  }

  return defineForecaster(
    (raw, trainLength): Learned<AutoState> => {
      const usualTop = usualTopOf(raw);
      const fleet = encoded(tame(raw, usualTop), tsa);
      const [trained, refitted] = fitPaths(context, fleet, spreadOf(fleet), [trainLength, fleet.length]);
      // The refit has seen the validation span, so its errors there would be too small to learn from.
      const from = fleet.start + Math.max(0, trainLength - 1);
      const none = { from, until: from, length: fleet.length - trainLength, products: [] };
      const cutoffs = lessonCutoffs(none, Infinity, fleet.start, fleet.length - 1);
      const before = context.horizons.map(() => none);
      const joined = joinAt(trained!, fleet, before, cutoffs, fleet.length - 1);
      const margins = joined.map(({ values }, index) =>
        marginsOf(raw, cutoffs, context.horizons[index]!, values, quantile),
      );
      const { networks, ...path } = refitted!;
      return { state: { usualTop, tsa, path, sums: joined.map(({ sums }) => sums), margins }, networks };
    },
    ({ state: { usualTop, tsa, path, sums }, networks }, raw, asked) =>
      joinAt({ ...path, networks }, encoded(tame(raw, usualTop), tsa), sums, asked, asked.at(-1) ?? 0).map(
        ({ values }) => values,
      ),
  );
}

const union = (lists: Int32Array[]): Int32Array =>
  Int32Array.from(new Set(lists.flatMap((list) => [...list]))).sort();
