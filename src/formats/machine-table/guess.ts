import type { Guesses, Recognised, TableHead } from "../format.js";
import {
  guessColumns,
  hasPercentSigns,
  holdsAmounts,
  holdsText,
  numbersIn,
  stepOf,
  TIME_ZONE,
  timeColumn,
  valueColumns,
  type Words,
} from "../reading/guessing.js";
import { missingFrom, plainName } from "../reading/match-columns.js";
import { isCalendar } from "../reading/select-fields.js";
import { chooseLayout, LAYOUTS } from "./layouts.js";

const share = (word: string): RegExp => new RegExp(`(?=.*(${word}))(?=.*(percent|pct|util|ratio))`);
const WORDS: Words = {
  machine_id: [/machine|host|node|instance|server|(^|_)vm/],
  cpu: [share("cpu|processor"), /(?=.*cpu)(?=.*(usage|used|busy|avg|average|mean))/, /cpu/, /load/],
  cpu_idle: [/(^|_)(idle|idl)(_|$)/],
  memory: [share("mem"), /mem/],
  disk: [share("disk")],
};
/** Names of what a machine has or leaves unused, and of a part of its use. */
const NOT_USE =
  /(^|_)(user|sys|system|nice|steal|iowait)(_|$)|free|avail|idle|capacity|provisioned|total$|limit|count|^(cpu_)?cores$|^n(um)?_?cpus?$/;
/** The words of a name that say which measure of CPU it is, and not of which machine. */
const MEASURE =
  /\b(cpu|processor|usage|used|util\w*|percent|pct|cores?|mhz|load\d*|user|sys\w*|nice|steal|iowait|busy|time|total|avg|average|mean|min|max|peak|p\d\d)\b/g;
const PERCENT: Guesses = {
  "machines.capacity": [100, "What a full machine reads. The columns' names say percent."],
};

export const isSadf = (lines: string[]): boolean =>
  /^# ?hostname;interval;timestamp;/.test(lines.find((line) => line.startsWith("#")) ?? "");

export function byLines(lines: string[]): Recognised | undefined {
  if (isSadf(lines)) return { what: "sysstat's records, from sadf -d", settings: TIME_ZONE };
  const isReply = /^\s*[[{].{0,400}"(metric"\s*:\s*\{|resultType"\s*:)/s.test(lines.slice(0, 20).join(""));
  return isReply ? { what: "a saved Prometheus range query", settings: TIME_ZONE } : undefined;
}

/** A column for each machine is likely if the values could be shares of one, and come as often as monitoring takes them. */
function asWide(table: TableHead, time: string, machines: string[], isNamedCpu: boolean): Recognised {
  const numbers = machines.flatMap((name) => numbersIn(table, name));
  const isUpTo = (most: number): boolean => numbers.every((number) => number >= 0 && number <= most);
  const step = stepOf(table, time);
  const isLikely =
    isNamedCpu ||
    table.hasSiblings ||
    machines.some((name) => hasPercentSigns(table, name)) ||
    (isUpTo(1.25) && step < 86_400) ||
    (isUpTo(101) && step < 3600);
  const others = table.names.filter((name) => name !== time && !machines.includes(name) && !isCalendar(name));
  return {
    what: LAYOUTS.wide.what,
    isGuess: true,
    isUnlikely: !isLikely,
    columns: { ts: time },
    settings: {
      "source.layout": ["wide"],
      ...(others.length > 0 && { "source.ignore": [others, "These hold no machine's values."] }),
      ...(isNamedCpu &&
        machines.every((name) => /%|percent/i.test(name) && !hasPercentSigns(table, name)) &&
        PERCENT),
      ...TIME_ZONE,
    },
  };
}

export function byTable(table: TableHead): Recognised | undefined {
  const { names, mapping } = table;
  const layout = chooseLayout(names, mapping);
  // Beside a share of CPU, a column that is called cpu says which core a row is of.
  const hasShare =
    !mapping.cpu &&
    names.some((name) => share("cpu").test(plainName(name)) && !NOT_USE.test(plainName(name)));
  const isPlain = !hasShare && layout !== LAYOUTS.wide && missingFrom(layout, names, mapping).length === 0;
  if (isPlain) return { what: layout.what, settings: TIME_ZONE };

  const time = timeColumn(table);
  if (!time) return { what: "a table of machines or series", lacks: "has no column of times" };
  const fits = (column: string, name: string): boolean =>
    column === "machine_id"
      ? name !== time && (holdsText(table, name) || /id$/i.test(name))
      : name !== time &&
        holdsAmounts(table, name) &&
        (column === "cpu_idle" || !NOT_USE.test(plainName(name)));
  const timed = { ...table, mapping: { ...mapping, ts: time } };
  const columns = guessColumns(
    LAYOUTS.long,
    WORDS,
    {
      ...timed,
      names: names.filter((name) => !(/^cpu$/i.test(name) && (hasShare || holdsText(table, name)))),
    },
    fits,
  );
  const texts = names.filter((name) => name !== time && holdsText(table, name));
  if (!columns.machine_id && texts.length === 1) columns.machine_id = texts[0]!;
  const values = valueColumns(table, time);
  const ofCpu = values.filter((name) => /cpu|processor/i.test(name) && fits("cpu", name));
  const owners = new Set(
    ofCpu.map((name) => plainName(name).replaceAll("_", " ").replace(MEASURE, "").trim()),
  );
  if (!columns.machine_id && owners.size > 1 && !owners.has("") && !mapping.cpu)
    return asWide(table, time, ofCpu, true);

  // sysstat's column CPU has a core's number, or a mark for all of them.
  const core = names.find((name) => name === "CPU" && columns.cpu_idle);
  const allCores = table.cells.get(core ?? "")?.find((cell) => cell === "-1" || cell === "all");
  if (allCores) delete columns.cpu;
  else if (columns.cpu) delete columns.cpu_idle;
  if (!columns.cpu && !columns.cpu_idle && !(columns.machine_id && columns.memory)) {
    if (texts.length === 0 && values.length > 0) return asWide(table, time, values, false);
    if (!columns.machine_id || values.length !== 1)
      return { what: LAYOUTS.long.what, lacks: "has no column for cpu" };
    return {
      what: LAYOUTS.long.what,
      isGuess: true,
      isUnlikely: true,
      columns: { ...columns, cpu: values[0]! },
      settings: TIME_ZONE,
    };
  }
  // One capacity serves them all, so an amount in bytes cannot stand beside a share.
  const isOnScale = (name: string): boolean =>
    columns.cpu_idle || hasPercentSigns(table, columns.cpu!)
      ? hasPercentSigns(table, name)
      : !/bytes|(^|_)[kmg]i?b(_|$)/.test(plainName(name)) &&
        numbersIn(table, name).every((number) => number <= 101);
  for (const metric of ["memory", "disk"])
    if (
      columns[metric] &&
      (columns.cpu || columns.cpu_idle) &&
      !mapping[metric] &&
      !isOnScale(columns[metric])
    )
      delete columns[metric];
  const isPercent = columns.cpu && /%|percent|pct/i.test(columns.cpu) && !hasPercentSigns(table, columns.cpu);
  return {
    what: (columns.machine_id ? LAYOUTS.long : LAYOUTS.per_machine).what,
    isGuess: true,
    columns,
    settings: {
      ...(!columns.machine_id && {
        "source.layout": ["per_machine", "No column names a machine, so each file is one."],
      }),
      ...(allCores && { "source.where": [{ CPU: allCores }, "The rows of all cores together."] }),
      ...(isPercent && PERCENT),
      ...TIME_ZONE,
    },
  };
}
