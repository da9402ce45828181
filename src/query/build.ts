/** Makes nodes for a query's tree. */

import type {
  Expression,
  Pattern,
  PatternGroup,
  QuerySelect,
  TermIri,
  TermLiteral,
  TermVariable,
} from '@traqula/rules-sparql-1-2';
import type { Term } from '../rdf/term.js';
import { datatypeOf, isLiteral, languageOf, valueOf } from '../rdf/term.js';
import { xsd } from '../rdf/vocabulary.js';
import type { Row } from './answers.js';

export const loc = { sourceLocationType: 'autoGenerate' } as const;

export function variable(value: string): TermVariable {
  return { type: 'term', subType: 'variable', value, loc };
}

export function namedNode(value: string): TermIri {
  return { type: 'term', subType: 'namedNode', value, loc };
}

/** Of an IRI or a literal. */
export function nodeOf(term: Term): TermIri | TermLiteral {
  if (!isLiteral(term)) return namedNode(valueOf(term));
  const datatype = datatypeOf(term);
  const langOrIri = languageOf(term) ?? (datatype === xsd('string') ? undefined : nodeOf(datatype));
  return { type: 'term', subType: 'literal', value: valueOf(term), langOrIri, loc } as TermLiteral;
}

export function valuesOf(columns: readonly string[], rows: readonly Row[]): Pattern {
  const values = rows.map((row) =>
    Object.fromEntries(columns.map((name) => [name, row[name] && nodeOf(row[name])])),
  );
  // Traqula's types leave out the `variables` that its parser gives and its generator needs.
  const pattern = {
    type: 'pattern',
    subType: 'values',
    variables: columns.map(variable),
    values,
    loc,
  } as const;
  return pattern;
}

export function group(...patterns: Pattern[]): PatternGroup {
  return { type: 'pattern', subType: 'group', patterns, loc };
}

export function filter(expression: Expression): Pattern {
  return { type: 'pattern', subType: 'filter', expression, loc };
}

export function operation(operator: string, ...args: Expression[]): Expression {
  return { type: 'expression', subType: 'operation', operator, args, loc };
}

/** With no columns it is `SELECT *`. */
export function select(columns: readonly string[], ...patterns: Pattern[]): QuerySelect {
  return {
    type: 'query',
    subType: 'select',
    context: [],
    variables: columns.length > 0 ? columns.map(variable) : [{ type: 'wildcard', loc }],
    datasets: { type: 'datasetClauses', clauses: [], loc },
    where: group(...patterns),
    solutionModifiers: {},
    loc,
  };
}
