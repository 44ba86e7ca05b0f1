import { normal, type Random, seededRandom } from "../random.js";
import { uniform } from "./draws.js";

const DAY_S = 86_400;
const DUX_START_S = Date.parse("1997-08-18T12:00Z") / 1000;
const DUX_SECONDS = 5 * 3600;

/** The synthetic Alibaba and DUX samples before gzip, by their paths under `data-samples/`. */
export function machineSamples(seed = 2018): Record<string, Buffer> {
  const binary = hostLoad(seededRandom(seed, "binary"), 0.9);
  const text = hostLoad(seededRandom(seed, "text"), 0.4);
  return {
    "alibaba-2018/machine_usage.csv.gz": Buffer.from(alibabaUsage(seed)),
    "dux/alder.bin.gz": Buffer.concat(binary.map(duxRecord)),
    "dux/birch.txt.gz": Buffer.from(text.map((load, second) => `${DUX_START_S + second} ${load}\n`).join("")),
  };
}

/** Eight machines over eight days, which share a daily cycle. The last one joins on the third day. */
function alibabaUsage(seed: number): string {
  const lines: string[] = [];
  for (let machine = 1; machine <= 8; machine++) {
    const random = seededRandom(seed, "alibaba", machine);
    const [level, swing, memory] = [uniform(random, 20, 60), uniform(random, 5, 25), uniform(random, 70, 90)];
    let drift = 0;
    for (let start = machine === 8 ? 2 * DAY_S : 0; start < 8 * DAY_S; start += 300) {
      const time = start + 10 * machine;
      drift = 0.95 * drift + 2 * normal(random);
      const cpu = level + swing * Math.sin((2 * Math.PI * time) / DAY_S) + drift + 2 * normal(random);
      const invalid = random() < 0.5 ? -1 : 101;
      const disk = random() < 0.005 ? invalid : percent(cpu / 10 + normal(random));
      const [isLost, net] = [random() < 0.02, (30 + machine).toFixed(2)];
      if (!isLost)
        lines.push(
          `m_${machine},${time},${percent(cpu)},${percent(memory + drift / 4)},,,${net},${net},${disk}\n`,
        );
    }
  }
  return lines.join("");
}

const percent = (value: number): number => Math.round(Math.max(0, Math.min(100, value)));

/** A load average each second: a moving mean of the processes that run, each for two minutes on average. */
function hostLoad(random: Random, meanLoad: number): number[] {
  let [running, load] = [0, 0];
  return Array.from({ length: DUX_SECONDS }, () => {
    if (random() < meanLoad / 120) running++;
    if (random() < running / 120) running--;
    load += (running - load) / 20;
    return Math.round(load * 100) / 100;
  });
}

function duxRecord(load: number, second: number): Buffer {
  const record = Buffer.alloc(16);
  record.writeDoubleLE(DUX_START_S + second, 0);
  record.writeDoubleLE(load, 8);
  return record;
}
