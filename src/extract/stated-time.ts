/**
 * The one form of a value that a page states to be a date, a time or a duration. The date reader gives most. The
 * rest are forms of ISO 8601 that would be no dates in a sentence, such as `2024`, `20240131` and `PT15M`.
 */

import type { Diagnostic } from '../problems/diagnostic.js';
import { quote } from '../rdf/repair.js';
import type { Literal } from '../rdf/term.js';
import { literal } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import { readValue } from './values/index.js';

const MONTH = String.raw`-?\d{4,}-(?:0[1-9]|1[0-2])`;
const DATE = String.raw`${MONTH}-(?:0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?|24:00:00)`;
const ZONE = String.raw`(?:Z|[+-](?:0\d|1[0-4]):[0-5]\d)?`;

const XSD_FORMS = Object.entries({
  date: DATE + ZONE,
  dateTime: `${DATE}T${TIME}${ZONE}`,
  time: TIME + ZONE,
  gYearMonth: MONTH + ZONE,
  gYear: String.raw`(?:\d{4}|-\d{4,})${ZONE}`,
  duration: String.raw`-?P(?=.)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=.)(?:\d+H)?(?:\d+M)?(?:\d+(?:\.\d+)?S)?)?`,
}).map(([name, form]) => ({ datatype: xsd(name), form: new RegExp(`^${form}$`) }));

/** ISO 8601 allows what XML Schema does not: a space for the T, no seconds, and a zone without a colon. */
const LOOSE_TIME =
  /^(?:(\d{4}-\d\d-\d\d)[T ])?(\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:(Z|UTC)|([+-]\d\d):?(\d\d)?)?$/;

export interface StatedTime {
  /** Nothing for a text that is none, could be two, or is not in the calendar. */
  readonly value?: Literal;
  readonly diagnostic?: Diagnostic;
}

export function readStatedTime(text: string, locale: string | undefined): StatedTime {
  const strict = inXsdSpelling(text).replace(/(?<=:\d\d(?:\.\d+)?)[+-]00:00$/, 'Z');
  if (isOutsideCalendar(strict)) {
    const message = `${quote(text)} is not in the calendar, so it stays text.`;
    return { diagnostic: { severity: 'warning', code: 'impossible-date', message } };
  }
  const value = xsdTimeOf(strict);
  if (value) return { value };
  const reading = readValue(text, locale);
  return reading.kind === 'date' ? { value: reading.literal } : { diagnostic: reading.diagnostic };
}

/** A text that is spelt just as XML Schema asks, with the datatype that its form shows. */
function xsdTimeOf(text: string): Literal | undefined {
  const datatype = XSD_FORMS.find(({ form }) => form.test(text))?.datatype;
  return datatype && literal(text, datatype);
}

function inXsdSpelling(text: string): string {
  return text
    .replace(/^([12]\d{3})([01]\d)([0-3]\d)$/, '$1-$2-$3')
    .replace(/^(\d{4})\/(\d\d?)$/, (_, year, month: string) => `${year}-${month.padStart(2, '0')}`)
    .replace(/^P(\d{1,9})W$/, (_, weeks) => `P${7 * Number(weeks)}D`)
    .replace(LOOSE_TIME, (_, date, time, seconds = ':00', utc, hours, minutes = '00') => {
      const zone = hours ? `${hours}:${minutes}` : '';
      return `${date ? `${date}T` : ''}${time}${seconds}${utc ? 'Z' : zone}`;
    });
}

function isOutsideCalendar(text: string): boolean {
  const day = /^\d{4}-\d\d-\d\d(?!\d)/.exec(text)?.[0];
  return day !== undefined && !new Date(day).toJSON()?.startsWith(day);
}
