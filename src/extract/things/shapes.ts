/** What a short text is by its form alone, in any language. */

import { findDates, findTimes } from '../../language/dates/index.js';
import { addressIn } from '../addresses.js';
import { DOI } from '../doi.js';
import { startsWithWeekday } from './calendar.js';
import { isProse } from './outline-reader.js';
import { remembered } from './remembered.js';

export type Shape =
  | 'email'
  | 'phone'
  | 'orcid'
  | 'doi'
  | 'isbn'
  | 'url'
  | 'price'
  | 'date'
  | 'time'
  | 'number'
  | 'prose'
  | 'text';

const EMAIL = /[\w.+-]{1,64}(?:@| ?[[(]at[\])] ?)[\w-]{1,63}(?:(?:\.| ?[[(]dot[\])] ?)[\w-]{1,63})+/i;
const PHONE = /^(?:\+|\(?0|\(\d{3}\)|\d{3}[-.]\d{3}[-.])[\d\s()./-]{7,22}$/;
const ISBN = /\b(?:97[89][- ]?(?:\d[- ]?){9}\d|(?<=ISBN\D{0,5})(?:\d[- ]?){9}[\dX])\b/;
const AMOUNT = String.raw`\d{1,9}(?:[., ]\d{3}){0,3}(?:[.,]\d\d?)?`;
const CURRENCY = String.raw`(?:[A-Z]{0,2}[$£€¥₹]|EUR|USD|GBP|CHF|BRL|MXN|SEK|PLN|円)`;
const PRICE = new RegExp(String.raw`${CURRENCY} ?${AMOUNT}(?!\d)|(?<![\d.,])${AMOUNT} ?${CURRENCY}`);
const YEAR = /^\(?(?:1[5-9]|20)\d\d\)?(?: ?[-–] ?(?:\d{4}|\p{L}+)?)?[.,]?$/u;
/** Any leap year will do to tell whether "29 February" is a date. */
const SOME_YEAR = 2000;
/** More long words than a range of dates has. */
const MANY_WORDS = /(?:\p{L}{4}\P{L}.*?){6}/u;
const LONGEST_VALUE = 80;
const LONGEST_PRICE = 30;
/** A link with a shorter text stands for its address, whatever it says. */
const SHORT_LINK = { email: 12, orcid: 6, doi: 12 };
/** A date or time may have a word or two beside it. */
const MOST_OTHER_CHARACTERS = 14;

export function shapeOf(text: string, href: string | undefined): Shape {
  if (
    href &&
    /^mailto:[^?]/i.test(href) &&
    (text.length < SHORT_LINK.email || !/^\p{Lu}\S+ \p{Lu}/u.test(text))
  ) {
    return 'email';
  }
  if (href?.startsWith('tel:')) return 'phone';
  if (href?.includes('orcid.org/0') && (text.length < SHORT_LINK.orcid || /orcid|\d{4}/i.test(text))) {
    return 'orcid';
  }
  if (href?.includes('doi.org/') && (text.length < SHORT_LINK.doi || DOI.test(text))) return 'doi';
  if (text.length > LONGEST_VALUE) return isProse({ text }) && /[.!?…。]\W?$/.test(text) ? 'prose' : 'text';
  if (/^(?:https?:\/\/|www\.)\S+$/.test(text)) return DOI.test(text) ? 'doi' : 'url';
  if (/@|\Wat\W/.test(text) && isNearlyAll(EMAIL.exec(text)?.[0], text)) return 'email';
  return /\d/.test(text) ? shapeWithDigits(text) : 'text';
}

const shapeWithDigits = remembered(readShapeWithDigits);

function readShapeWithDigits(text: string): Shape {
  if (YEAR.test(text)) return 'date';
  if (isNearlyAll(DOI.exec(text)?.[0], text)) return 'doi';
  if (isNearlyAll(ISBN.exec(text)?.[0], text)) return 'isbn';
  if (text.length <= LONGEST_PRICE && PRICE.test(text)) return 'price';
  // Without its weekday, which would have to fit the year.
  const dates = MANY_WORDS.test(text)
    ? []
    : findDates(text.replace(/^\p{L}{5,}(?=,? \d\d?\D+$|,? \p{L}+ \d\d?\D*$)/u, ''), {
        year: SOME_YEAR,
      });
  if (isNearlyAll(dates[0]?.text, text.replace(/\d\d?[:.h時]\d\d|^\p{L}+day/gu, ''))) return 'date';
  if (startsWithWeekday(text) && text.length <= LONGEST_PRICE) return 'date';
  if (PHONE.test(text)) return 'phone';
  if (/\d(?:[:.hu時]| ?[ap]\.?m| ?uhr)/i.test(text) && isNearlyAll(findTimes(text)[0]?.text, text)) {
    return 'time';
  }
  if (/^[012]\d[0-5]\d ?[-–] ?[012]\d[0-5]\d$/.test(text)) return 'time';
  return /\p{L}/u.test(text) ? 'text' : 'number';
}

function isNearlyAll(part: string | undefined, text: string): boolean {
  return part !== undefined && text.length - part.length <= MOST_OTHER_CHARACTERS;
}

export function isOnlyDate(text: string): boolean {
  return text.length <= LONGEST_PRICE && findDates(text, { year: SOME_YEAR })[0]?.text === text;
}

export function emailIn(text: string, href: string | undefined): string | undefined {
  const written = EMAIL.exec(href?.startsWith('mailto:') ? addressIn(href) : text)?.[0];
  return written?.replace(/ ?[[(]at[\])] ?/i, '@').replace(/ ?[[(]dot[\])] ?/gi, '.');
}

export function phoneIn(text: string, href: string | undefined): string | undefined {
  return (
    /\+?\(?\d[\d\s()./-]{4,22}\d/.exec(text)?.[0] ?? (href?.startsWith('tel:') ? addressIn(href) : undefined)
  );
}

export function isbnIn(text: string): string | undefined {
  return ISBN.exec(`ISBN ${text}`)?.[0];
}

export function priceIn(text: string): string | undefined {
  return PRICE.exec(text)?.[0];
}
