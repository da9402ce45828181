/** Rewrites what Virtuoso 7.2 evaluates wrongly into standard SPARQL of the same meaning that it gets right. */
import type { Expression, PatternGroup, QuerySelect, TermIri } from '@traqula/rules-sparql-1-2';
import { literal, valueOf } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import { group, loc, namedNode, nodeOf, operation, select, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nodesIn, variablesIn } from '../nodes.js';
import { inScope } from '../scope.js';
import { replace } from './replace-node.js';
import { MARK } from './stored-terms.js';

const SEARCHES = new Set<unknown>(['contains', 'strstarts', 'strends']);
const LOGIC = '= != < > <= >= && || ! in notin exists notexists bound sameterm regex langmatches';
const KINDS = 'isiri isuri isblank isliteral isnumeric';
const TESTS = new Set<unknown>([...SEARCHES, ...LOGIC.split(' '), ...KINDS.split(' ')]);

/** `spareName` begins no variable of the query. */
export function mendNode(node: Node, spareName: string): void {
  if (node.operator === '/') keepRemainder(node.args as Expression[]);
  else if (SEARCHES.has(node.operator)) findEmptyText(node);
  else if (node.subType === 'patternOperation') anchor(node.args as PatternGroup, spareName);
  else if (node.subType === 'bind') keepBoolean(node);
  else if (node.subType === 'select') sortOutside(node as unknown as QuerySelect);
}

/** It divides integers to an integer. */
function keepRemainder(operands: Expression[]): void {
  operands[0] = operation('*', operands[0]!, nodeOf(literal('1.0', xsd('decimal'))));
}

/** It finds the empty text nowhere. */
function findEmptyText(search: Node): void {
  const [text, wanted] = search.args as [Expression, Expression];
  if (wanted.subType !== 'variable' && !(wanted.subType === 'literal' && wanted.value === '')) return;
  const zero = nodeOf(literal('0', xsd('integer')));
  const isEmpty = operation('=', operation('strlen', wanted), zero);
  const isText = operation('>=', operation('strlen', text), zero);
  replace(search, operation('||', { ...search } as unknown as Expression, operation('&&', isEmpty, isText)));
}

/** It ignores the filters of an EXISTS that has no triple pattern, so this adds one that always matches. */
function anchor({ patterns }: PatternGroup, spareName: string): void {
  if (patterns.some(({ subType }) => subType === 'bgp' || subType === 'select')) return;
  const mark = nodeOf(MARK) as TermIri;
  const triple = {
    type: 'triple',
    subject: mark,
    predicate: mark,
    object: variable(`${spareName}_mark`),
    loc,
  } as const;
  patterns.unshift({
    type: 'pattern',
    subType: 'graph',
    name: variable(spareName),
    patterns: [{ type: 'pattern', subType: 'bgp', triples: [triple], loc }],
    loc,
  });
}

/** It gives the result of a test as an integer. */
function keepBoolean(bind: Node): void {
  const expression = bind.expression as Node;
  if (!TESTS.has(expression.operator)) return;
  const cast = { type: 'expression', subType: 'functionCall', distinct: false, args: [expression], loc };
  Object.assign(bind, { expression: { ...cast, function: namedNode(valueOf(xsd('boolean'))) } });
}

/** It cannot sort by an expression over a computed column, unless that column comes from a subquery. */
function sortOutside(query: QuerySelect): void {
  const { order, limitOffset, ...grouping } = query.solutionModifiers;
  const columns = inScope([query]);
  const sorting = [...nodesIn(order)];
  const isComputed = query.variables.some((column) => column.type === 'pattern');
  if (!isComputed || !sorting.some(({ type }) => type === 'expression')) return;
  if (sorting.some(({ subType }) => subType === 'aggregate')) return;
  if (variablesIn(order).some((name) => !columns.includes(name))) return;
  const { variables, where, values, distinct } = query;
  Object.assign(query, {
    variables: columns.map(variable),
    where: group(group({ ...select([]), variables, where, values, distinct, solutionModifiers: grouping })),
    values: undefined,
    distinct: undefined,
    solutionModifiers: { order, limitOffset },
  });
}
