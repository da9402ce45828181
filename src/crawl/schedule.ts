/** When a provider is crawled: a word such as `daily`, an interval such as `6h`, or cron in UTC. */

import { Cron } from 'croner';
import { Problem } from '../problem.js';

const SECOND = 1000;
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

/** The first run after a moment; nothing for the schedule `manual`. */
export function nextRun(schedule: string, after: Date): Date | undefined {
  const written = schedule.trim().toLowerCase();
  if (written === 'manual') return undefined;
  const interval = intervalOf(written);
  const next = interval ? new Date(after.getTime() + interval) : nextCronRun(written, after);
  if (next) return next;
  const forms = 'daily, hourly, weekly, monthly, manual, an interval such as 6h, or cron such as "0 3 * * 1"';
  throw new Problem(
    'invalid',
    `The schedule ${JSON.stringify(schedule)} never runs or cannot be read. Use ${forms}.`,
  );
}

function intervalOf(written: string): number | undefined {
  const [, count = '1', unit = ''] = /^(?:every\s+)?(\d{1,5})?\s*([a-z]+)$/.exec(written) ?? [];
  const length = UNITS.find(([spelling]) => spelling.test(unit))?.[1];
  return NAMED_INTERVALS.get(written) ?? (length && Number(count) * length);
}

function nextCronRun(pattern: string, after: Date): Date | null {
  try {
    return new Cron(pattern, { timezone: 'UTC' }).nextRun(after);
  } catch {
    return null;
  }
}
