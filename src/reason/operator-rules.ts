/** Turns the operator's F-logic rules into the engine's. */

import { comparesDates, cutToPeriod } from '../flogic/dates.js';
import type { Comparator, Comparison, Rule as FLogicRule } from '../flogic/syntax.js';
import { isNumber, isPlainText } from '../flogic/syntax.js';
import type { Term } from '../rdf/term.js';
import { datatypeOf, isLiteral, languageOf, literal, valueOf } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import type { Binding, Rule } from './engine/rule.js';
import { isAuxiliary, isVariable } from './engine/rule.js';
import { numberOf } from './owl/datatypes.js';

export function fromFLogic({ head, body, comparisons, text }: FLogicRule): Rule[] {
  const predicateVariables = body.map((pattern) => pattern[1]).filter(isVariable);
  const test = (value: Binding): boolean =>
    predicateVariables.every((variable) => !isAuxiliary(value(variable))) &&
    comparisons.every((comparison) => isMet(comparison, value));
  return head.map((conclusion) => ({ name: text, body, head: conclusion, test }));
}

function isMet(comparison: Comparison, value: Binding): boolean {
  const { comparator, left, right } = comparison;
  const one = isVariable(left) ? value(left) : left;
  const other = isVariable(right) ? value(right) : right;
  const mayBeDates = isLiteral(one) && isLiteral(other) && comparesDates(comparison);
  const dates = mayBeDates ? cutToPeriod(valueOf(one), valueOf(other)) : undefined;
  if (dates) return compare(dates[0], comparator, dates[1]);
  if (isPlainText(left) || isPlainText(right)) return compare(valueOf(one), comparator, valueOf(other));
  if (comparator === '=') return areEqual(one, other);
  if (comparator === '!=') return !areEqual(one, other);

  const [first, second] = [amountOf(one), amountOf(other)];
  if (first !== undefined && second !== undefined) return compare(first, comparator, second);
  return !isNumber(left) && !isNumber(right) && compare(valueOf(one), comparator, valueOf(other));
}

function compare<Value extends string | number>(
  first: Value,
  comparator: Comparator,
  second: Value,
): boolean {
  return {
    '=': first === second,
    '!=': first !== second,
    '<': first < second,
    '<=': first <= second,
    '>': first > second,
    '>=': first >= second,
  }[comparator];
}

/** Pages give most numbers as text, prices above all. */
function amountOf(term: Term): number | undefined {
  return numberOf(term) ?? (isLiteral(term) ? numberOf(literal(valueOf(term), xsd('decimal'))) : undefined);
}

/** Numbers by their value, and text whatever its language. */
function areEqual(one: Term, other: Term): boolean {
  if (one === other) return true;
  if (isText(one) && isText(other)) return valueOf(one) === valueOf(other);
  return amountOf(one) !== undefined && amountOf(one) === amountOf(other);
}

function isText(term: Term): boolean {
  return isLiteral(term) && (languageOf(term) !== undefined || datatypeOf(term) === xsd('string'));
}
