/** Reads positive rules, and multiplies `OR` out so that each rule's body is a plain list. */

import type { Problem } from '../problems/problem.js';
import type { OntologyTerms } from '../rdf/ontology-terms.js';
import { NO_VALUE } from './query.js';
import type { Statement } from './statement.js';
import { parseStatement } from './statement.js';
import type { Formula, Rule } from './syntax.js';
import { isVariable } from './syntax.js';
import { Tokens } from './tokens.js';

type Refuse = (message: string) => Problem;

/** Each `OR` beside another doubles the number of rules. */
const MAX_ALTERNATIVES = 256;

/** Throws a `Problem` with a `line` and a `column`. */
export function parseRules(text: string, terms: OntologyTerms): Rule[] {
  const tokens = new Tokens(text);
  const rules: Rule[] = [];
  while (tokens.next.kind !== 'end') rules.push(...rulesOf(parseStatement(tokens, terms), tokens));
  return rules;
}

function rulesOf(statement: Statement, tokens: Tokens): Rule[] {
  const { start } = statement;
  const refuse: Refuse = (message) => tokens.problem(start, message);
  if (!statement.head) throw refuse('A rule needs a head: say before "<-" what follows.');
  const conclusions = statement.head.kind === 'and' ? statement.head.parts : [statement.head];
  const head = conclusions.map((part) => {
    if (part.kind === 'pattern') return part.pattern;
    throw refuse('A head holds molecules joined by AND, with no OR, NOT, comparison or "=>>".');
  });

  const text = tokens.source.slice(start.offset, tokens.offset);
  return (statement.body ? alternativesOf(statement.body, refuse) : [[]]).map((atoms) => {
    const body = atoms.flatMap((atom) => (atom.kind === 'pattern' ? [atom.pattern] : []));
    const comparisons = atoms.filter((atom) => atom.kind === 'comparison');
    const bound = new Set(body.flat());
    const used = [...head.flat(), ...comparisons.flatMap(({ left, right }) => [left, right])];
    const unbound = used.filter(isVariable).find((variable) => !bound.has(variable));
    if (unbound) throw statement.problemWith(unbound, NO_VALUE);
    return { head, body, comparisons, text, line: start.line };
  });
}

function alternativesOf(formula: Formula, refuse: Refuse): Formula[][] {
  if (formula.kind === 'not') throw refuse('A rule cannot use NOT. Ask with NOT in a query instead.');
  if (formula.kind === 'signature') {
    throw refuse('A rule cannot use "=>>". Use <rdfs:domain> and <rdfs:range>.');
  }
  if (!('parts' in formula)) return [[formula]];

  let alternatives: Formula[][] = formula.kind === 'or' ? [] : [[]];
  for (const part of formula.parts) {
    const choices = alternativesOf(part, refuse);
    alternatives =
      formula.kind === 'or'
        ? [...alternatives, ...choices]
        : alternatives.flatMap((atoms) => choices.map((choice) => [...atoms, ...choice]));
    if (alternatives.length > MAX_ALTERNATIVES) {
      throw refuse(`This rule has over ${MAX_ALTERNATIVES} alternatives. Split it into smaller rules.`);
    }
  }
  return alternatives;
}
