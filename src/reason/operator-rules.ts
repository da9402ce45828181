/** Turns the operator's F-logic rules into the engine's. */
import type { Comparison, Rule as FLogicRule } from '../flogic/syntax.js';
import type { Term } from '../rdf/term.js';
import { datatypeOf, isLiteral, languageOf, valueOf } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import { numberOf } from './datatypes.js';
import type { Binding, Rule } from './rule.js';
import { isAuxiliary, isVariable } from './rule.js';

export function fromFLogic({ head, body, comparisons, text }: FLogicRule): Rule[] {
  const predicateVariables = body.map((pattern) => pattern[1]).filter(isVariable);
  const test = (value: Binding): boolean =>
    predicateVariables.every((variable) => !isAuxiliary(value(variable))) &&
    comparisons.every((comparison) => isMet(comparison, value));
  return head.map((conclusion) => ({ name: text, body, head: conclusion, test }));
}

function isMet({ comparator, left, right }: Comparison, value: Binding): boolean {
  const one = isVariable(left) ? value(left) : left;
  const other = isVariable(right) ? value(right) : right;
  if (comparator === '=') return areEqual(one, other);
  if (comparator === '!=') return !areEqual(one, other);

  const numbers = [numberOf(one), numberOf(other)];
  if ((numbers[0] === undefined) !== (numbers[1] === undefined)) return false;
  const [first, second] = [numbers[0] ?? valueOf(one), numbers[1] ?? valueOf(other)];
  return { '<': first < second, '<=': first <= second, '>': first > second, '>=': first >= second }[
    comparator
  ];
}

/** Numbers by their value, and text whatever its language. */
function areEqual(one: Term, other: Term): boolean {
  if (one === other) return true;
  if (isText(one) && isText(other)) return valueOf(one) === valueOf(other);
  return numberOf(one) !== undefined && numberOf(one) === numberOf(other);
}

function isText(term: Term): boolean {
  return isLiteral(term) && (languageOf(term) !== undefined || datatypeOf(term) === xsd('string'));
}
