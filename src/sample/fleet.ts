import { seededRandom } from "../random.js";
import type { Agenda } from "./agenda.js";
import { chooseAt, exponential, logNormal, type Weighted } from "./draws.js";
import { googleFloat } from "./google-float.js";
import { hashedName } from "./hashed-name.js";
import type { SampleSettings } from "./sample-options.js";
import type { RowSink } from "./table-writer.js";
import { DAY_US, toMicroseconds } from "./trace-time.js";

interface Hardware {
  platform: number;
  cpu: number;
  memory: number;
}

export interface Machine {
  id: number;
  hardware: Hardware;
  isUp: boolean;
  requestedCpu: number;
  /** For each task that runs here, the function that evicts it. */
  evictions: Set<() => void>;
}

const MACHINE_EVENT = { add: 0, remove: 1, update: 2 } as const;

// The weights are the real cell's machines at the start of the window.
const HARDWARE: Weighted<Hardware> = [
  [6672, { platform: 0, cpu: 0.5, memory: 0.4995 }],
  [3835, { platform: 0, cpu: 0.5, memory: 0.2493 }],
  [992, { platform: 0, cpu: 0.5, memory: 0.749 }],
  [788, { platform: 1, cpu: 1, memory: 1 }],
  [123, { platform: 2, cpu: 0.25, memory: 0.2498 }],
  [54, { platform: 0, cpu: 0.5, memory: 0.1241 }],
];
// Per machine: the real 12,477 had 8,957 removals and 7,380 updates in 29 days.
const MEAN_DAYS_TO_REMOVAL = 40;
const MEAN_DAYS_TO_UPDATE = 49;

/** Adds the machines and plans their comings and goings. Returns a function that picks one for a task. */
export function startFleet(settings: SampleSettings, agenda: Agenda, rows: RowSink): () => Machine {
  const random = seededRandom(settings.seed, "fleet");
  const count = Math.max(2, Math.round(settings.machines * settings.scale));
  const afterDays = (mean: number, action: () => void): void =>
    agenda.after(Math.ceil(exponential(random, mean * DAY_US)), action);
  let upCount = 0;

  function record({ id, hardware }: Machine, event: number): void {
    const platform = hashedName("platform", hardware.platform);
    const capacity = `${googleFloat(hardware.cpu)},${hardware.memory}`;
    rows.add(agenda.nowUs, `${agenda.nowUs},${id},${event},${platform},${capacity}`);
  }

  function add(machine: Machine): void {
    machine.isUp = true;
    upCount++;
    record(machine, MACHINE_EVENT.add);
    afterDays(MEAN_DAYS_TO_REMOVAL, () => remove(machine));
  }

  function remove(machine: Machine): void {
    // Tasks always need somewhere to run.
    if (upCount === 1) {
      afterDays(MEAN_DAYS_TO_REMOVAL, () => remove(machine));
      return;
    }
    machine.isUp = false;
    upCount--;
    record(machine, MACHINE_EVENT.remove);
    for (const evict of [...machine.evictions]) evict();
    agenda.after(toMicroseconds(logNormal(random, 1200, 1.5)), () => add(machine));
  }

  function update(machine: Machine): void {
    if (machine.isUp) {
      const { platform, memory } = machine.hardware;
      const others = HARDWARE.filter(([, other]) => other.platform === platform && other.memory !== memory);
      if (others.length > 0) machine.hardware = chooseAt(others, random());
      record(machine, MACHINE_EVENT.update);
    }
    afterDays(MEAN_DAYS_TO_UPDATE, () => update(machine));
  }

  // Real ids run from one digit to ten, so some overflow 32 bits.
  const idStride = Math.floor(6e9 / count);
  const machines = Array.from({ length: count }, (_, index): Machine => {
    const id = 5 + index * idStride + Math.floor(random() * idStride);
    return { id, hardware: chooseAt(HARDWARE, random()), isUp: false, requestedCpu: 0, evictions: new Set() };
  });
  for (const machine of machines) {
    add(machine);
    afterDays(MEAN_DAYS_TO_UPDATE, () => update(machine));
  }

  function anyUp(): Machine {
    for (;;) {
      const machine = machines[Math.floor(random() * count)]!;
      if (machine.isUp) return machine;
    }
  }
  // The emptier of two random machines: enough to keep load near capacity's share, at constant cost.
  return () => {
    const [a, b] = [anyUp(), anyUp()];
    return a.requestedCpu / a.hardware.cpu <= b.requestedCpu / b.hardware.cpu ? a : b;
  };
}
