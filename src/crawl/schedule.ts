/** When a provider is crawled: a word such as `daily`, an interval such as `6h`, or cron in UTC. */

import { Cron } from 'croner';
import { Problem } from '../problems/problem.js';

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const NAMED_INTERVALS = new Map([
  ['hourly', HOUR],
  ['daily', DAY],
  ['weekly', 7 * DAY],
  ['monthly', 30 * DAY],
]);
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^s(?:ec(?:ond)?s?)?$/, SECOND],
  [/^m(?:in(?:ute)?s?)?$/, MINUTE],
  [/^h(?:(?:ou)?rs?)?$/, HOUR],
  [/^d(?:ays?)?$/, DAY],
  [/^w(?:eeks?)?$/, 7 * DAY],
];

/** A cron pattern repeats by the hour, the day, the week and the month, so its closest runs are among its first. */
const RUNS_COMPARED = 200;
/** Times are compared as text in SQL, which holds for years of four digits. */
const LAST_YEAR = 9999;

/** A run starts a little after its time, which must not cost an hourly cron pattern its next one. */
const LATENESS_MS = MINUTE;
/** A short pause is cut by no more than one part in so many. */
const PAUSE_PER_LATENESS = 10;

/** The first run after a moment and a pause; nothing for `manual`, or for a schedule that has run out. */
export function nextRun(schedule: string, after: Date, pauseMinutes = 0): Date | undefined {
  const pauseMs = pauseMinutes * MINUTE;
  const interval = intervalOf(schedule.trim().toLowerCase());
  const skippedMs = Math.max(pauseMs - (interval ?? Math.min(LATENESS_MS, pauseMs / PAUSE_PER_LATENESS)), 0);
  return runsOf(schedule, new Date(after.getTime() + skippedMs), 1)[0];
}

/** Throws unless the schedule is `manual`, or has runs to come that are at least so many minutes apart. */
export function checkSchedule(schedule: string, minScheduleMinutes: number): void {
  if (schedule.trim().toLowerCase() === 'manual') return;
  const quoted = JSON.stringify(schedule);
  const runs = runsOf(schedule, new Date(), minScheduleMinutes > 0 ? RUNS_COMPARED : 1).map(Number);
  if (runs.length === 0) {
    const forms =
      'daily, hourly, weekly, monthly, manual, an interval such as 6h, or cron such as "0 3 * * 1"';
    throw new Problem('invalid', `The schedule ${quoted} never runs or cannot be read. Use ${forms}.`);
  }
  if (runs.slice(1).some((run, before) => run - runs[before]! < minScheduleMinutes * MINUTE)) {
    const rule = `Crawls must be at least ${minScheduleMinutes} minutes apart (minScheduleMinutes).`;
    throw new Problem(
      'invalid',
      `The schedule ${quoted} runs too often. ${rule} The operator can set any schedule.`,
    );
  }
}

function runsOf(schedule: string, after: Date, count: number): Date[] {
  const written = schedule.trim().toLowerCase();
  if (written === 'manual') return [];
  const interval = intervalOf(written);
  const runs = interval
    ? Array.from({ length: count }, (_, before) => new Date(after.getTime() + (before + 1) * interval))
    : cronRunsOf(written, after, count);
  return runs.filter((run) => run.getUTCFullYear() <= LAST_YEAR);
}

function intervalOf(written: string): number | undefined {
  const [, count = '1', unit = ''] = /^(?:every\s+)?(\d{1,5})?\s*([a-z]+)$/.exec(written) ?? [];
  const length = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
  return NAMED_INTERVALS.get(written) ?? (length && Number(count) * length);
}

/** The library also takes a date with a time, which runs once. */
function cronRunsOf(pattern: string, after: Date, count: number): Date[] {
  try {
    return new Cron(pattern, { timezone: 'UTC' }).nextRuns(count, after);
  } catch {
    return [];
  }
}
