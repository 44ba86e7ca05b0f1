import { seededRandom } from "../random.js";
import type { Agenda } from "./agenda.js";
import { jobEventRow, MISSING_INFO, type TaskState, taskEventRow } from "./event-rows.js";
import { EVENT } from "./event-types.js";
import type { Machine } from "./fleet.js";
import type { JobPlan } from "./job-plans.js";
import type { SampleSettings } from "./sample-options.js";
import type { RowSink } from "./table-writer.js";
import { drawEnding, drawWaitUs, drawWork } from "./task-fates.js";
import { AFTER_WINDOW, toMicroseconds } from "./trace-time.js";
import type { UsageMeter } from "./usage-meter.js";

export interface Scheduler {
  /** Submits a job now and sees it through to its ending. */
  submitJob(plan: JobPlan, onEnd?: () => void): void;
  /** Writes the endings, dated after the window, of a few of the jobs that still run. */
  closeWindow(): void;
}

export interface Cell {
  agenda: Agenda;
  pickMachine: () => Machine;
  meter: UsageMeter;
  jobEvents: RowSink;
  taskEvents: RowSink;
}

interface Job {
  plan: JobPlan;
  liveTasks: Set<Task>;
  hasStarted: boolean;
  onEnd: (() => void) | undefined;
}

interface Task extends TaskState {
  job: Job;
  workUs: number;
  cpuRate: number;
  /** Counts changes of state, so that an action planned in an earlier state can tell that it is void. */
  turn: number;
  /** False before the first SUBMIT, and between an ending and the next SUBMIT. */
  isSubmitted: boolean;
  /** Frees the machine; null unless the task runs. */
  release: (() => void) | null;
}

const RESUBMIT_DELAY_US = 11;

export function createScheduler(settings: SampleSettings, cell: Cell): Scheduler {
  const { agenda, pickMachine, meter, jobEvents, taskEvents } = cell;
  const random = seededRandom(settings.seed, "scheduler");
  const isOdd = (chance: number): boolean => random() < chance * settings.oddityFactor;
  const liveJobs = new Set<Job>();

  function recordJob(job: Job, event: number): void {
    jobEvents.add(agenda.nowUs, jobEventRow(agenda.nowUs, job.plan, event));
  }

  function recordTask(task: Task, event: number, missingInfo: string = MISSING_INFO.none): void {
    taskEvents.add(agenda.nowUs, taskEventRow(agenda.nowUs, task.job.plan, task, event, missingInfo));
  }

  function unlessChanged(task: Task, delayUs: number, action: () => void): void {
    const { turn } = task;
    agenda.after(delayUs, () => {
      if (task.turn === turn) action();
    });
  }

  function maybeUpdate(task: Task, event: number, withinUs: number): void {
    if (!isOdd(event === EVENT.updateRunning ? 0.0002 : 0.00003)) return;
    unlessChanged(task, Math.floor(withinUs * random()), () => {
      task.request &&= { ...task.request, memory: task.request.memory * 1.25 };
      recordTask(task, event);
    });
  }

  function submitTask(task: Task): void {
    task.isSubmitted = true;
    recordTask(task, EVENT.submit, task.request === null ? MISSING_INFO.noCreation : MISSING_INFO.none);
    const waitUs = agenda.nowUs === 0 ? 0 : drawWaitUs(random, task.job.plan, settings);
    if (waitUs === 0) {
      startAttempt(task);
      return;
    }
    maybeUpdate(task, EVENT.updatePending, waitUs);
    unlessChanged(task, waitUs, () => startAttempt(task));
  }

  function startAttempt(task: Task): void {
    const { job } = task;
    if (!job.hasStarted) recordJob(job, EVENT.schedule);
    job.hasStarted = true;
    task.turn++;
    occupy(task, pickMachine());
    recordTask(task, EVENT.schedule);
    const { event, afterUs } = drawEnding(random, job.plan, task.workUs, settings);
    maybeUpdate(task, EVENT.updateRunning, afterUs);
    unlessChanged(task, afterUs, () => endAttempt(task, event));
  }

  function occupy(task: Task, machine: Machine): void {
    const startUs = agenda.nowUs;
    const cpu = task.request?.cpu ?? 0;
    const evict = (): void => endAttempt(task, EVENT.evict);
    const stopMeter = meter.start(task.job.plan, task.index, machine.id, task.cpuRate, startUs);
    machine.evictions.add(evict);
    machine.requestedCpu += cpu;
    task.machine = machine;
    task.release = () => {
      stopMeter(agenda.nowUs);
      machine.evictions.delete(evict);
      machine.requestedCpu -= cpu;
      // Progress survives a restart, or restarts alone would make far more long tails than the real trace has.
      task.workUs = Math.max(1, task.workUs - (agenda.nowUs - startUs));
    };
  }

  function stopTask(task: Task, event: number): void {
    recordTask(task, event, isOdd(0.0001) ? MISSING_INFO.noTransition : MISSING_INFO.none);
    task.release?.();
    task.release = null;
    task.machine = null;
    task.isSubmitted = false;
    task.turn++;
  }

  function endAttempt(task: Task, event: number): void {
    stopTask(task, event);
    if (event !== EVENT.finish) {
      unlessChanged(task, RESUBMIT_DELAY_US, () => submitTask(task));
      return;
    }
    task.job.liveTasks.delete(task);
    if (task.job.liveTasks.size === 0) endJob(task.job, EVENT.finish);
  }

  function endJob(job: Job, event: number): void {
    if (!liveJobs.delete(job)) return;
    for (const task of job.liveTasks) {
      if (task.isSubmitted) stopTask(task, task.release === null ? EVENT.kill : event);
      else task.turn++;
    }
    job.liveTasks.clear();
    recordJob(job, event);
    job.onEnd?.();
  }

  return {
    submitJob(plan, onEnd) {
      const job: Job = { plan, liveTasks: new Set(), hasStarted: false, onEnd };
      liveJobs.add(job);
      recordJob(job, EVENT.submit);
      for (let index = 0; index < plan.taskCount; index++) {
        const { workUs, cpuRate } = drawWork(random, plan, settings);
        const { request } = plan;
        const task: Task = {
          job,
          index,
          request,
          workUs,
          cpuRate,
          machine: null,
          turn: 0,
          isSubmitted: false,
          release: null,
        };
        job.liveTasks.add(task);
        if (agenda.nowUs === 0) submitTask(task);
        else agenda.after(2 * index, () => submitTask(task));
      }
      const { abort } = plan;
      if (abort !== null) agenda.after(toMicroseconds(abort.afterS), () => endJob(job, abort.event));
    },

    closeWindow() {
      const chosen = [...liveJobs].filter((_, position) => position % 200 === 0);
      for (const { plan, liveTasks } of chosen) {
        jobEvents.add(Infinity, jobEventRow(AFTER_WINDOW, plan, EVENT.kill));
        for (const task of liveTasks) {
          taskEvents.add(Infinity, taskEventRow(AFTER_WINDOW, plan, task, EVENT.kill, MISSING_INFO.none));
        }
      }
    },
  };
}
