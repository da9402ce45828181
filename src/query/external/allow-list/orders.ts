/**
 * The kinds of terms that the server can sort exactly, each by a key made from its spelling. A column that
 * mixes kinds has no such key.
 */

import { literal } from '../../../rdf/term.js';
import { PREFIXES, xsd } from '../../../rdf/vocabulary.js';
import { spellingOf } from '../stored-terms.js';
import type { Condition } from './conditions.js';
import { choice } from './conditions.js';

export interface Order {
  /** Matches the spellings of its terms. */
  readonly pattern: string;
  /** Sorts before every key, as what is unbound must. */
  readonly none: string;
  /** Takes an expression and gives one. */
  keyOf(spelling: string, isBound: Condition): string;
  /** The key of a known spelling. */
  constantOf(spelling: string): string;
  spellingOf(key: string): string;
}

/** Keys are cut here, since the server refuses long ones. An answer that holds a cut key is not used. */
export const KEY_LENGTH = 400;

const LEAP_YEAR = String.raw`(\d\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)`;
const MONTH_AND_DAY = String.raw`((0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)`;
const DAY = String.raw`(\d{4}-${MONTH_AND_DAY}|${LEAP_YEAR}-02-29)`;
const TIME = String.raw`([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?`;
const typed = (text: string, type: string): string => String.raw`^l:${text}\t\^${PREFIXES.xsd}${type}$`;

/** IRIs, blank nodes and strings, with a language or without. */
export const TEXTS: Order = {
  pattern: String.raw`^[bi]|\t(@|$)`,
  none: '""',
  keyOf: (spelling, isBound) => choice(isBound, `SUBSTR(${spelling}, 1, ${KEY_LENGTH})`, '""'),
  constantOf: (spelling) => literal(spelling),
  spellingOf: (key) => key,
};

const LEAST_INTEGER = String(-1e18);

export const INTEGERS: Order = {
  pattern: typed(String.raw`(0|-?[1-9]\d{0,17})`, 'integer'),
  none: LEAST_INTEGER,
  // The cast comes last, or Virtuoso would take the key's type from the constant.
  keyOf: (spelling, isBound) =>
    `${xsd('integer')}(${choice(isBound, `STRAFTER(STRBEFORE(${spelling}, "\\t"), ":")`, `"${LEAST_INTEGER}"`)})`,
  constantOf: (spelling) => spelling.slice(2, spelling.indexOf('\t')),
  spellingOf: (key) => spellingOf(literal(key, xsd('integer'))),
};

const DAYS: Order = {
  ...TEXTS,
  pattern: typed(DAY, 'date'),
  keyOf: (spelling, isBound) => choice(isBound, spelling, '""'),
};

/** Without its zone, a time sorts before the same with a fraction of a second. */
const UTC_TIMES: Order = {
  pattern: typed(`${DAY}T${TIME}Z`, 'dateTime'),
  none: '""',
  keyOf: (spelling, isBound) => choice(isBound, `STRBEFORE(${spelling}, "Z\\t")`, '""'),
  constantOf: (spelling) => literal(spelling.slice(0, spelling.indexOf('Z\t'))),
  spellingOf: (key) => spellingOf(literal(`${key.slice(2)}Z`, xsd('dateTime'))),
};

export const ORDERS = [TEXTS, INTEGERS, DAYS, UTC_TIMES];
