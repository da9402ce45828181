/** Numbers, prices and quantities. Only `1,234` and `1.234` need a locale: other forms explain themselves. */

import type { Literal } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import { currencyOf, isCurrency } from './currencies.js';
import type { Ambiguity, Conventions, Reading } from './reading.js';

const AMOUNT = /^([+-]?)(\D{0,4}?) ?([+-]?)(\d(?:[\d.,' ]*\d)?|\.\d+)(?:[.,]-{1,2})? ?(\D.*)?$/;

/** Groups of three, or of two before the last as in India. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:(?:\d{3}\1)*|(?:\d{2}\1)+)\d{3}$/;
const EITHER_WAY = /^[1-9]\d{0,2}[.,]\d{3}$/;

/** A closed list, since "3 Musketeers" and "10 Downing" are not quantities. */
const UNIT = new RegExp(
  `^(?:${[
    String.raw`[%‰°"′″]|° ?[CF]|(?:[kcmμnd]?m|ft|in|mi)[23]?|km/h|m/s|sq\.? ?(?:ft|mi|km|m)|ha|cc`,
    '[kmμ]?g|t|lbs?|oz|yd|[mcdh]?[lL]|gal|[mμn]?s|sec|mins?|h|hrs?|mph|mpg|kph|rpm|[bk]?hp|PS|Nm',
    '[kKMGT]i?B|[kKMG]bps|[kMG]?Hz|[kMGm]?Wh?|[km]?V|mAh?|k?J|k?cal|[khM]?Pa|bar|psi|dB|px|dpi|MP',
    '(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))s?|inch(?:es)?|feet|foot',
    '(?:mile|yard|acre|pound|ounce|ton|tonne|second|minute|hour|day|week|month|year|page|byte)s?',
  ].join('|')})\\.?$`,
);

/** Where these signs lead an amount, a comma groups thousands. */
const COMMA_GROUPING_SIGN = /^(?:US)?[$£¥₹]$/;

export function readAmount(text: string, conventions: Conventions): Reading | Ambiguity | undefined {
  const [, outerSign = '', before = '', innerSign = '', digits, after = ''] = AMOUNT.exec(text) ?? [];
  if (digits === undefined || (outerSign && innerSign)) return undefined;
  const unit = before || after;
  const isPrice = isCurrency(unit) && (!before || !after || isCurrency(after));
  if (unit && !isPrice && (before || !UNIT.test(after))) return undefined;

  const impliedMark = COMMA_GROUPING_SIGN.test(before) && digits.includes(',') ? '.' : undefined;
  const mark = evidentDecimalMark(digits) ?? conventions.decimalMark ?? impliedMark;
  if (!mark && EITHER_WAY.test(digits)) {
    return { ambiguous: 'may hold a decimal mark or a thousands separator' };
  }
  const amount = numberLiteral(outerSign || innerSign, digits, mark ?? '.');
  if (!amount) return undefined;
  if (!isPrice) {
    return unit ? { kind: 'quantity', literal: amount, unit } : { kind: 'number', literal: amount };
  }
  const currency = currencyOf(after, conventions.locale) ?? currencyOf(before, conventions.locale);
  return { kind: 'price', literal: amount, unit, ...(currency && { currency }) };
}

/** The decimal mark that an amount's own form gives away. */
export function decimalMarkShownBy(text: string): '.' | ',' | undefined {
  const reading = readAmount(text, {});
  return reading && 'kind' in reading ? evidentDecimalMark(/\d[\d.,' ]*\d/.exec(text)?.[0] ?? '') : undefined;
}

function evidentDecimalMark(digits: string): '.' | ',' | undefined {
  const last = /([.,])\d*$/.exec(digits)?.[1] as '.' | ',' | undefined;
  if (!last || EITHER_WAY.test(digits)) return undefined;
  if (digits.indexOf(last) === digits.lastIndexOf(last)) return last;
  return last === '.' ? ',' : '.';
}

function numberLiteral(sign: string, digits: string, decimalMark: string): Literal | undefined {
  const [whole = '', fraction, ...rest] = digits.split(decimalMark);
  // A leading zero marks a code, such as a postcode, which would lose it as a number.
  const isWhole = /^(?:0?|[1-9]\d*)$/.test(whole) || GROUPED.test(whole);
  if (!isWhole || rest.length > 0 || /\D/.test(fraction ?? '')) return undefined;
  const isTelephoneNumber = sign === '+' && (whole.includes(' ') || /\d{8}/.test(whole));
  if (isTelephoneNumber) return undefined;
  const integer = (sign === '-' ? '-' : '') + (whole.replace(/\D/g, '') || '0');
  return fraction ? literal(`${integer}.${fraction}`, xsd('decimal')) : literal(integer, xsd('integer'));
}
