import type { OntologyTerms } from '../rdf/ontology-terms.js';
import type { Statement } from './statement.js';
import { parseStatement } from './statement.js';
import type { Formula, Query, Variable } from './syntax.js';
import { isVariable } from './syntax.js';
import { Tokens } from './tokens.js';

/** Throws a `Problem` with a `line` and a `column`. */
export function parseQuery(text: string, terms: OntologyTerms): Query {
  const tokens = new Tokens(text);
  const statement = parseStatement(tokens, terms);
  const { start, variables, head, body } = statement;
  if (!body) throw tokens.problem(start, 'A query needs "<-", as in: FORALL R <- R:Researcher.');
  if (head) {
    throw tokens.problem(start, 'With a head before "<-", this is a rule. Remove the head to ask it.');
  }
  if (tokens.next.kind !== 'end') throw tokens.unexpected('one query only');

  const bound = new Set(boundIn(body));
  const unbound = variables.find((variable) => !bound.has(variable));
  if (unbound) throw statement.problemWith(unbound, NO_VALUE);
  checkComparisons(body, [bound], statement);
  return { columns: variables, body };
}

export const NO_VALUE = 'gets no value. Use it in a molecule after "<-", such as X:Person, outside NOT.';

function boundIn(formula: Formula): Variable[] {
  if ('pattern' in formula) return formula.pattern.filter(isVariable);
  return 'parts' in formula ? formula.parts.flatMap(boundIn) : [];
}

function checkComparisons(formula: Formula, scopes: ReadonlySet<Variable>[], statement: Statement): void {
  if (formula.kind === 'comparison') {
    const variables = [formula.left, formula.right].filter(isVariable);
    const unbound = variables.find((variable) => !scopes.some((scope) => scope.has(variable)));
    if (unbound) throw statement.problemWith(unbound, NO_VALUE);
  } else if (formula.kind === 'not') {
    checkComparisons(formula.part, [...scopes, new Set(boundIn(formula.part))], statement);
  } else if ('parts' in formula) {
    for (const part of formula.parts) checkComparisons(part, scopes, statement);
  }
}
