/** Dates that a page leaves incomplete: "12 May" under "2019", or "Friday 10:30" at a conference. */

import { calendarWordsFor } from '../../language/dates/calendar-words.js';
import type { DateContext, FoundDate } from '../../language/dates/index.js';
import { findDates } from '../../language/dates/index.js';
import type { Line } from './outline.js';

/** The days of the one occasion that a site is about, as `2017-10-26`. */
export type Days = readonly string[];

export const YEAR = /(?<!\d)(?:19|20)\d\d(?!\d)/;
/** Of a date in ISO 8601, which may go on with a time. */
export const YEAR_LENGTH = 'yyyy'.length;
export const DAY_LENGTH = 'yyyy-mm-dd'.length;

/** In a longer span, a weekday no longer tells the day. */
const MOST_DAYS = 7;
const DAY_MS = 86_400_000;
/** An occasion's dates are at the top of its home page. */
const OPENING_LINES = 25;
const SHORTEST_WEEKDAY = 5;
const LONGEST_DAY_HEADING = 40;
const LONGEST_DAY_LINE = 80;

export function daysIn(lines: readonly Line[], context: DateContext): Days {
  const dates = lines.slice(0, OPENING_LINES).flatMap(({ text }) => findDates(text, context));
  for (const date of dates) {
    if (!('start' in date) || !date.end || date.start.length < DAY_LENGTH) continue;
    const [first, last] = [date.start, date.end].map((day) => Date.parse(day.slice(0, DAY_LENGTH))) as [
      number,
      number,
    ];
    const length = (last - first) / DAY_MS + 1;
    if (length > 1 && length <= MOST_DAYS) {
      return Array.from({ length }, (_, index) =>
        new Date(first + index * DAY_MS).toJSON().slice(0, DAY_LENGTH),
      );
    }
  }
  return [];
}

/** The day of a programme that gives only times, if its page opens with just one. */
export function soleDayIn(lines: readonly Line[], context: DateContext): string | undefined {
  const opening = lines.slice(0, OPENING_LINES).filter(({ text }) => text.length <= LONGEST_DAY_LINE);
  const dates = opening.flatMap(({ text }) => findDates(text, context));
  const days = new Set(
    dates.map((date) => ('start' in date && !date.end ? date.start.slice(0, DAY_LENGTH) : '')),
  );
  const [day] = days;
  return days.size === 1 && day!.length === DAY_LENGTH ? day : undefined;
}

function weekdayOf(text: string): number | undefined {
  const word = /^\p{L}+/u.exec(text)?.[0].toLowerCase() ?? '';
  return word.length < SHORTEST_WEEKDAY ? undefined : calendarWordsFor().weekdays.get(word);
}

export function startsWithWeekday(text: string): boolean {
  return text.length <= LONGEST_DAY_HEADING && weekdayOf(text) !== undefined;
}

export function dateIn(
  text: string,
  context: DateContext,
  days: Days,
): Pick<FoundDate, 'start' | 'end'> | undefined {
  const read = (more: DateContext): FoundDate | undefined =>
    findDates(text, { ...context, ...more }).find((date) => 'start' in date);
  const found =
    read({ year: context.year ?? (days[0] ? Number(days[0].slice(0, YEAR_LENGTH)) : undefined) }) ??
    read({ bareYears: true });
  if (found) return found;
  const weekday = weekdayOf(text);
  const start = days.find((day) => new Date(day).getUTCDay() === weekday);
  return start ? { start } : undefined;
}
