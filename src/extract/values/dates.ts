/** Dates in digits or with a month's name, in the page's language or in English, with or without a time. */

import { LRUCache } from 'lru-cache';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import type { Ambiguity, Conventions, Reading } from './reading.js';

interface CalendarDate {
  readonly year: number;
  readonly month: number;
  readonly day?: number | undefined;
}

const TIME =
  /(?:T|,? (?:at |um |à )?)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[+-]\d\d:?\d\d)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?$/;
const YEAR_FIRST_IN_CHARACTERS = /^(\d{4}) ?([年년]) ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
/** `2011-12` is left out: it is as often a season as a month. */
const MONTH_IN_DIGITS =
  /^(?:(?<year>[12]\d{3})-(?<month>0[1-9])|(?<monthFirst>0[1-9]|1[0-2])\/(?<yearLast>[12]\d{3}))$/;
/** Ordinal endings, and the small words between the parts of a date. */
const FILLERS = new Set(['st', 'nd', 'rd', 'th', 'er', 'o', 'of', 'the', 'de', 'del', 'den', 'le', 'г', 'r']);

export function readDate(text: string, conventions: Conventions): Reading | Ambiguity | undefined {
  const time = TIME.exec(text);
  const written = text.slice(0, time?.index);
  const date = dateInDigits(written, conventions) ?? dateInWords(written, conventions.locale ?? 'en');
  if (!date || 'ambiguous' in date) return date;
  if (!exists(date)) return undefined;

  const month = `${date.year}-${twoDigits(date.month)}`;
  if (date.day === undefined) {
    return time ? undefined : { kind: 'date', literal: literal(month, xsd('gYearMonth')) };
  }
  const day = `${month}-${twoDigits(date.day)}`;
  if (!time) return { kind: 'date', literal: literal(day, xsd('date')) };
  const clock = clockOf(time);
  return clock ? { kind: 'date', literal: literal(`${day}T${clock}`, xsd('dateTime')) } : undefined;
}

/** Whether the day comes first, where a part above 12 gives it away. */
export function dayFirstShownBy(text: string): boolean | undefined {
  const [, first, , second] = YEAR_LAST.exec(text.replace(TIME, '')) ?? [];
  return Number(first) > 12 === Number(second) > 12 ? undefined : Number(first) > 12;
}

function dateInDigits(text: string, conventions: Conventions): CalendarDate | Ambiguity | undefined {
  const [, year, , month, day] = YEAR_FIRST.exec(text) ?? YEAR_FIRST_IN_CHARACTERS.exec(text) ?? [];
  if (year) return { year: Number(year), month: Number(month), day: day ? Number(day) : undefined };
  const parts = MONTH_IN_DIGITS.exec(text)?.groups;
  if (parts) {
    return { year: Number(parts.year ?? parts.yearLast), month: Number(parts.month ?? parts.monthFirst) };
  }

  const [, first, separator, second, lastYear] = YEAR_LAST.exec(text) ?? [];
  if (!lastYear || Math.min(Number(first), Number(second)) > 12) return undefined;
  // With other separators, such text is more often a version or a score.
  if (lastYear.length === 2) {
    return separator === '/' ? { ambiguous: 'does not say which century it is in' } : undefined;
  }
  const dayFirst = Number(first) === Number(second) || (dayFirstShownBy(text) ?? conventions.dayFirst);
  if (dayFirst === undefined) return { ambiguous: 'may start with the day or with the month' };
  return {
    year: Number(lastYear),
    month: Number(dayFirst ? second : first),
    day: Number(dayFirst ? first : second),
  };
}

function dateInWords(text: string, locale: string): CalendarDate | undefined {
  if (!/\d{4}/.test(text) || /[^\p{L}\p{M}\d ,./-]/u.test(text)) return undefined;
  const { months, weekdays } = namesByLocale.memo(locale);
  const numbers: string[] = text.match(/\d+/g) ?? [];
  const words = (text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? []).filter((word) => !FILLERS.has(word));
  // A weekday may be spelt like a month, as Spanish "mar" is, and comes before it.
  const monthAt = words.findLastIndex((word) => months.has(word));
  const month = months.get(words[monthAt] ?? '');
  const year = numbers.find((number) => number.length === 4);
  const [day, ...others] = numbers.filter((number) => number.length <= 2);
  const hasOtherWords = words.some((word, index) => index !== monthAt && !weekdays.has(word));
  if (!month || !year || hasOtherWords || others.length > 0 || numbers.length > (day ? 2 : 1)) {
    return undefined;
  }
  return { year: Number(year), month, day: day ? Number(day) : undefined };
}

interface Names {
  readonly months: ReadonlyMap<string, number>;
  readonly weekdays: ReadonlySet<string>;
}

const namesByLocale = new LRUCache<string, Names>({ max: 50, memoMethod: namesIn });

function namesIn(pageLocale: string): Names {
  const months = new Map([['sept', 9]]);
  const weekdays = new Set<string>();
  const fold = (name: string): string => name.toLowerCase().replace(/^de |\.$/g, '');
  for (const locale of new Set(['en', pageLocale])) {
    for (const width of ['long', 'short'] as const) {
      // Many languages inflect a month's name after a day.
      for (const withDay of [{}, { day: 'numeric', weekday: width }] as const) {
        const format = new Intl.DateTimeFormat(locale, {
          ...withDay,
          month: width,
          calendar: 'gregory',
          timeZone: 'UTC',
        });
        for (let month = 1; month <= 12; month++) {
          for (const { type, value } of format.formatToParts(Date.UTC(2001, month - 1, 1))) {
            if (type === 'month') months.set(fold(value), month);
            // The first days of a year's months fall on all seven weekdays.
            if (type === 'weekday') for (const word of fold(value).split('-')) weekdays.add(word);
          }
        }
      }
    }
  }
  return { months, weekdays };
}

function exists({ year, month, day = 1 }: CalendarDate): boolean {
  const date = new Date(Date.UTC(year, month - 1, day));
  return year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

function clockOf([, hours, minutes, seconds = '00', half, zone = '']: RegExpExecArray): string | undefined {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) >= 60) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const offset = /^[a-z]/i.test(zone) ? 'Z' : zone.replace(/(\d\d):?(\d\d)/, '$1:$2');
  return `${twoDigits(hour)}:${minutes}:${seconds}${offset}`;
}

function twoDigits(number: number): string {
  return String(number).padStart(2, '0');
}
