/** Rewrites what Virtuoso 7.2 evaluates wrongly into standard SPARQL of the same meaning that it gets right. */
import type { Expression, PatternGroup, QuerySelect, TermIri } from '@traqula/rules-sparql-1-2';
import { iri, literal, valueOf } from '../../rdf/term.js';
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

const ORDERINGS = new Set<unknown>(['<', '>', '<=', '>=']);

const DECIMAL = '[+-]?([0-9]+[.]?[0-9]*|[.][0-9]+)';
const NUMBER_FORMS = new Map([
  [xsd('integer'), '[+-]?[0-9]+'],
  [xsd('decimal'), DECIMAL],
  [xsd('float'), `${DECIMAL}([eE][+-]?[0-9]+)?`],
  [xsd('double'), `${DECIMAL}([eE][+-]?[0-9]+)?`],
]);

/** A guard repeats its operands, so without a bound, nested ones would grow exponentially. */
const MAX_GUARDED_NODES = 200;

/** Never bound, so that reading it is an error. */
const ERROR = variable('ontoloom_error');
const ZERO = nodeOf(literal('0', xsd('integer')));

/** `spareName` begins no variable of the query. */
export function mendNode(node: Node, spareName: string): void {
  if (node.operator === '/') mendDivision(node);
  else if (ORDERINGS.has(node.operator)) mendOrdering(node);
  else if (SEARCHES.has(node.operator)) findEmptyText(node);
  else if (node.subType === 'functionCall') mendCast(node);
  else if (node.subType === 'patternOperation') anchor(node.args as PatternGroup, spareName);
  else if (node.subType === 'bind') keepBoolean(node);
  else if (node.subType === 'group' && node.type === 'pattern') {
    bindConstantFirst(node as unknown as PatternGroup);
  } else if (node.subType === 'select') sortOutside(node as unknown as QuerySelect);
}

/** It divides integers to an integer, and a division by zero ends the whole query. */
function mendDivision(division: Node): void {
  const [dividend, divisor] = division.args as [Expression, Expression];
  Object.assign(division, {
    args: [operation('*', dividend, nodeOf(literal('1.0', xsd('decimal')))), divisor],
  });
  failUnless(operation('!=', divisor, ZERO), division);
}

/** It orders any two terms, such as a text and a number. */
function mendOrdering(ordering: Node): void {
  const operands = ordering.args as Expression[];
  const numbers = operands.map((operand) => operation('isnumeric', operand));
  // To Virtuoso an error is a literal too, but not one that equals itself.
  const literals = operands.map((operand) =>
    operation(
      '&&',
      operation('isliteral', operand),
      operand.subType === 'variable' ? operation('bound', operand) : operation('=', operand, operand),
    ),
  );
  failUnless(operation('&&', operation('&&', ...literals), operation('=', ...numbers)), ordering);
}

/** A cast of a text that is no number gives the text, or ends the whole query. */
function mendCast(cast: Node): void {
  const form = NUMBER_FORMS.get(iri((cast.function as TermIri).value));
  const [value] = cast.args as Expression[];
  if (!form || !value) return;
  const looksRight = operation('regex', operation('str', value), nodeOf(literal(`^${form}$`)));
  failUnless(operation('||', operation('isnumeric', value), looksRight), cast);
}

function failUnless(condition: Expression, expression: Node): void {
  const nodes = [...nodesIn(expression)];
  // Virtuoso refuses an aggregate inside IF, and a random value would differ between its copies.
  const isUnfit = ({ subType, operator }: Node): boolean =>
    subType === 'aggregate' || /^(?:rand|uuid|struuid)$/.test(String(operator));
  if (nodes.length > MAX_GUARDED_NODES || nodes.some(isUnfit)) return;
  replace(expression, operation('if', condition, { ...expression } as unknown as Expression, ERROR));
}

/** What precedes a BIND becomes a subquery, whose unbound variables then join with nothing. */
function bindConstantFirst({ patterns }: PatternGroup): void {
  const last = patterns.at(-1);
  if (last?.subType !== 'bind' || last.expression.subType !== 'literal') return;
  if (!patterns.some(({ subType }) => subType === 'union')) return;
  if (!variablesIn(patterns.slice(0, -1)).includes(last.variable.value)) patterns.unshift(patterns.pop()!);
}

/** It finds the empty text nowhere. */
function findEmptyText(search: Node): void {
  const [text, wanted] = search.args as [Expression, Expression];
  if (wanted.subType !== 'variable' && !(wanted.subType === 'literal' && wanted.value === '')) return;
  const isEmpty = operation('=', operation('strlen', wanted), ZERO);
  const isText = operation('>=', operation('strlen', text), ZERO);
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
  const [, guarded, otherwise] = expression.operator === 'if' ? (expression.args as unknown[]) : [];
  if (!TESTS.has((otherwise === ERROR ? (guarded as Node) : expression).operator)) return;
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
