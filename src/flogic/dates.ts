/**
 * A date is compared with a year, a month or a day by that much of it: 2024-05-31 equals 2024 and is not
 * after it. Pages give dates with any datatype or none, so only the spelling counts. The patterns are
 * written so that JavaScript and SPARQL read them alike.
 */

import { valueOf } from '../rdf/term.js';
import type { Comparison, Operand } from './syntax.js';
import { isVariable } from './syntax.js';

export const DATE = '^[0-9]{4}-(0[1-9]|1[0-2])(-[0-3][0-9]([TZ +-].*)?)?$';
export const PERIOD = '^[0-9]{4}(-[01][0-9](-[0-3][0-9])?)?$';

const IS_DATE = new RegExp(DATE);
const IS_PERIOD = new RegExp(PERIOD);

export function mayBePeriod(operand: Operand): boolean {
  return isVariable(operand) || IS_PERIOD.test(valueOf(operand));
}

export function mayBeDate(operand: Operand): boolean {
  return isVariable(operand) || IS_DATE.test(valueOf(operand));
}

/** Two variables are equal only if they hold the same value, as in a join. */
export function comparesDates({ comparator, left, right }: Omit<Comparison, 'kind'>): boolean {
  if (isVariable(left) && isVariable(right)) return comparator !== '=' && comparator !== '!=';
  return (mayBeDate(left) && mayBePeriod(right)) || (mayBeDate(right) && mayBePeriod(left));
}

/** Both at the same precision, if one is a date and the other a period. */
export function cutToPeriod(one: string, other: string): [string, string] | undefined {
  const applies =
    (IS_DATE.test(one) && IS_PERIOD.test(other)) || (IS_DATE.test(other) && IS_PERIOD.test(one));
  return applies ? [one.slice(0, other.length), other.slice(0, one.length)] : undefined;
}
