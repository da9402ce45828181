/** Reads numbers, prices, quantities and dates as typed literals, the way the page's locale writes them. */

import { dayFirstShownBy, readDate } from '../../language/dates/index.js';
import type { Literal } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import { conventionsOf } from './locale.js';
import { decimalMarkShownBy, readAmount } from './numbers.js';
import type { Ambiguity, Conventions, Reading } from './reading.js';

export { conventionsOf, localeOf } from './locale.js';
export type { Reading } from './reading.js';

/** No date or amount is longer, so prose is passed over at once. */
const MAX_VALUE_LENGTH = 64;
/** The commonest value in tables, which needs none of the rules. */
const SMALL_INTEGER = /^[1-9]\d{0,8}$/;
const INTEGER = xsd('integer');

/** Reads the whole text as one value. What is none, or could be two different ones, stays text. */
export function readValue(text: string, locale: string | undefined): Reading {
  return read(text, conventionsOf(locale));
}

/**
 * Reads values that were written alike, such as a table's column. What some of them give away (`31/01/2024`,
 * `12,5`) settles the others, and outweighs the locale.
 */
export function readColumn(texts: readonly string[], locale: string | undefined): Reading[] {
  const distinct = [...new Set(texts.filter((text) => !SMALL_INTEGER.test(text)))];
  // Only what has a separator can give anything away.
  const telling = distinct
    .filter((text) => /[.,/\P{ASCII}-]/u.test(text))
    .map((text) => plainForm(text) ?? '');
  const declared = conventionsOf(locale);
  const conventions = {
    locale: declared.locale,
    decimalMark: settle(
      telling.filter((text) => /[.,]/.test(text)).map(decimalMarkShownBy),
      declared.decimalMark,
    ),
    dayFirst: settle(telling.map(dayFirstShownBy), declared.dayFirst),
  };
  const readings = new Map(distinct.map((text) => [text, read(text, conventions)]));
  return texts.map((text) => readings.get(text) ?? read(text, conventions));
}

/** Values that contradict one another leave the matter open. */
function settle<Choice>(
  shown: readonly (Choice | undefined)[],
  declared: Choice | undefined,
): Choice | undefined {
  const choices = [...new Set(shown)].filter((choice) => choice !== undefined);
  return choices.length > 1 ? undefined : (choices[0] ?? declared);
}

function read(text: string, conventions: Conventions): Reading {
  if (SMALL_INTEGER.test(text)) return { kind: 'number', literal: literal(text, INTEGER) };
  const plain = plainForm(text);
  const result = plain && (readAmount(plain, conventions) ?? readOneDate(plain, conventions));
  if (!result) return { kind: 'text', literal: literal(text) };
  if ('kind' in result) return result;
  const message = `"${text}" ${result.ambiguous}, so it stays text. Write it in full, or declare the page's language and region, as in <html lang="en-GB">.`;
  return {
    kind: 'text',
    literal: literal(text),
    diagnostic: { severity: 'warning', code: 'ambiguous-value', message },
  };
}

/** A range is two values, so it stays text. */
function readOneDate(text: string, conventions: Conventions): Reading | Ambiguity | undefined {
  const date = readDate(text, conventions);
  if (!date) return undefined;
  if ('start' in date) return date.end ? undefined : { kind: 'date', literal: dateLiteral(date.start) };
  if (date.problem === 'ambiguous') return { ambiguous: date.reason };
  const message = `"${text}" ${date.reason}, so it stays text.`;
  const diagnostic = { severity: 'warning', code: 'impossible-date', message } as const;
  return { kind: 'text', literal: literal(text), diagnostic };
}

/** Folds the variants of digits, spaces, minus signs and apostrophes. Nothing for text that cannot be a value. */
function plainForm(text: string): string | undefined {
  // Folding would turn 10² into 102.
  if (text.length > MAX_VALUE_LENGTH || /\d[\p{No}]/u.test(text)) return undefined;
  const plain = text.normalize('NFKC').replace(/\s+/g, ' ').replace(/[−–]/g, '-').replaceAll('’', "'").trim();
  return /\d/.test(plain) ? plain : undefined;
}

/** The `start` or `end` that the date reader gave, with the datatype that its form shows. */
export function dateLiteral(value: string): Literal {
  if (value.includes('T')) return literal(value, xsd('dateTime'));
  if (value.includes(':')) return literal(value, xsd('time'));
  return literal(value, xsd(['gYear', 'gYearMonth', 'date'][value.split('-').length - 1]!));
}
