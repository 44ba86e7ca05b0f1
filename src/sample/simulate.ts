import { seededRandom } from "../random.js";
import { createAgenda } from "./agenda.js";
import { createDemand } from "./demand.js";
import { startFleet } from "./fleet.js";
import { createJobPlanner } from "./job-plans.js";
import type { SampleSettings } from "./sample-options.js";
import { createScheduler } from "./scheduler.js";
import type { RowSink } from "./table-writer.js";
import { PERIOD_US, WINDOW_START_US } from "./trace-time.js";
import { createUsageMeter } from "./usage-meter.js";
import type { usageReadings } from "./usage-readings.js";

export const TABLES = ["job_events", "machine_events", "task_events", "task_usage"] as const;
export type Table = (typeof TABLES)[number];

/**
 * Runs a cell through the window and adds its rows to the sinks. It yields the time reached after each
 * period, so that the caller can write rows out; only the jobs that are alive stay in memory.
 */
export function* simulate(
  settings: SampleSettings,
  sinks: Record<Table, RowSink>,
  readings?: typeof usageReadings,
): Generator<number> {
  const random = seededRandom(settings.seed, "arrivals");
  const agenda = createAgenda(settings.endUs);
  const planner = createJobPlanner(settings);
  const jobsArriving = createDemand(settings);
  const meter = createUsageMeter(settings, sinks.task_usage, readings);
  const scheduler = createScheduler(settings, {
    agenda,
    meter,
    pickMachine: startFleet(settings, agenda, sinks.machine_events),
    jobEvents: sinks.job_events,
    taskEvents: sinks.task_events,
  });

  // A service that ends is replaced, so the standing load holds over any length.
  function runService(taskCount: number): void {
    scheduler.submitJob(planner.service(taskCount), () => runService(taskCount));
  }
  for (const taskCount of planner.serviceSizes()) runService(taskCount);

  for (let startUs = WINDOW_START_US; startUs < settings.endUs; startUs += PERIOD_US) {
    const endUs = Math.min(startUs + PERIOD_US, settings.endUs);
    for (let jobs = jobsArriving(startUs); jobs > 0; jobs--) {
      agenda.after(Math.floor(random() * PERIOD_US), () => scheduler.submitJob(planner.batchJob()));
    }
    agenda.runUntil(endUs);
    meter.report(startUs, endUs);
    yield endUs;
  }
  scheduler.closeWindow();
}
