/**
 * Makes `GRAPH ?g { P }` mean what the standard says: P is evaluated in each graph by itself, and only
 * then is ?g bound. Oxigraph instead writes ?g into each of P's triple patterns, which differs where P
 *
 * - has a subquery: ?g is not projected, and groups and limits span all graphs;
 * - has a MINUS: its two sides always share a variable;
 * - has VALUES and no triple pattern: nothing binds ?g;
 * - uses ?g itself: it is bound too early.
 */

import type { Expression, Pattern, PatternGraph, QuerySelect } from '@traqula/rules-sparql-1-2';
import { filter, group, loc, namedNode, operation, select, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn, variablesIn } from '../nodes.js';
import { inScope } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { generateQuery } from '../syntax.js';

/** Stands for Oxigraph's LATERAL, which the tree cannot hold. No SERVICE reaches a replica. */
const LATERAL = 'urn:ontoloom:lateral';
const LATERAL_TEXT = new RegExp(String.raw`SERVICE\s*<${LATERAL}>`, 'g');

/** Not `FILTER(false)`, over which Oxigraph's aggregates give no row. */
const NO_TERM = namedNode('urn:ontoloom:nothing');
const NOTHING: Pattern = {
  type: 'pattern',
  subType: 'bgp',
  triples: [{ type: 'triple', subject: NO_TERM, predicate: NO_TERM, object: NO_TERM, loc }],
  loc,
};

export function scopeGraphs(tree: QueryTree): string {
  const graphs = [...nodesIn(tree)].filter((node) => node.subType === 'graph' && nameOf(node.name));
  const taken = new Set(variablesIn(tree));
  // The innermost come first.
  for (const graph of graphs.reverse()) scopeGraph(graph as unknown as PatternGraph, taken);
  return generateQuery(tree).replace(LATERAL_TEXT, 'LATERAL');
}

function scopeGraph(graph: PatternGraph, taken: Set<string>): void {
  const name = graph.name.value;
  const columns = inScope([graph]);
  const uses = [...nodesIn(graph.patterns)].filter((node) => nameOf(node) === name);
  let inner = name;
  while (taken.has(inner)) inner += '_';
  taken.add(inner);
  for (const use of uses) Object.assign(use, { value: inner });
  for (const { values } of [...nodesIn(graph.patterns)].filter((node) => node.subType === 'values')) {
    for (const row of values as Record<string, unknown>[]) row[inner] = row[name];
  }

  scopeInside(graph, name);
  if (uses.length === 0) return;
  const isUnbound = operation('!', operation('bound', variable(inner)));
  const agrees = operation('||', isUnbound, operation('sameterm', variable(inner), variable(name)));
  Object.assign(graph, group(select(columns, { ...graph }, filter(agrees))));
}

/** Mends all that is evaluated in the graph, EXISTS included, from the inside out. */
function scopeInside(node: object, name: string): void {
  for (const child of Object.values(node) as unknown[]) {
    if (typeof child === 'object' && child !== null && (child as Node).subType !== 'graph') {
      scopeInside(child, name);
    }
  }
  const patterns = (node as Node).patterns as Pattern[] | undefined;
  if (!patterns) return;
  const first = patterns.find(({ subType }) => subType !== 'values' && subType !== 'filter');
  if (first?.subType !== 'bgp' && patterns.some(({ subType }) => subType === 'values')) {
    patterns.unshift(inGraph(name));
  }
  patterns.forEach((pattern, position) => {
    if (pattern.subType === 'select') patterns[position] = perGraph(pattern, name);
    if (pattern.subType !== 'minus') return;
    const left = new Set(inScope(patterns.slice(0, position)));
    const shared = inScope(pattern.patterns).filter((other) => other !== name && left.has(other));
    pattern.patterns = [group(...pattern.patterns), anyBound(shared)];
  });
}

function inGraph(name: string, ...patterns: Pattern[]): Pattern {
  return { type: 'pattern', subType: 'graph', name: variable(name), patterns, loc };
}

function anyBound(names: readonly string[]): Pattern {
  const tests = names.map((name) => operation('bound', variable(name)));
  return tests.length > 0 ? filter(tests.reduce((left, right) => operation('||', left, right))) : NOTHING;
}

function perGraph(query: QuerySelect, name: string): Pattern {
  const { group: grouping, having, order, limitOffset } = query.solutionModifiers;
  const isAggregated = [...nodesIn([query.variables, having, order])].some(
    (node) => node.subType === 'aggregate',
  );
  const columns = query.variables[0].type === 'wildcard' ? inScope([query]).map(variable) : query.variables;
  const groupings = [...(grouping?.groupings ?? []), variable(name)];
  let scoped: Pattern = group({
    ...query,
    variables: [
      ...columns.filter((column) => nameOf(column) !== name),
      variable(name),
    ] as QuerySelect['variables'],
    where: group(inGraph(name, query.where)),
    solutionModifiers: {
      ...query.solutionModifiers,
      group:
        grouping || isAggregated ? { type: 'solutionModifier', subType: 'group', groupings, loc } : undefined,
    },
  });

  if (limitOffset) {
    scoped = group(inGraph(name), {
      type: 'pattern',
      subType: 'service',
      name: namedNode(LATERAL),
      silent: false,
      patterns: [scoped],
      loc,
    });
  }
  if (grouping || !isAggregated) return scoped;
  // Without GROUP BY, a graph in which nothing matches still gives a row.
  const isEmpty: Expression = {
    type: 'expression',
    subType: 'patternOperation',
    operator: 'notexists',
    args: query.where,
    loc,
  };
  const empty = group(inGraph(name, filter(isEmpty)), group({ ...query, where: group(NOTHING) }));
  return { type: 'pattern', subType: 'union', patterns: [group(scoped), empty], loc };
}
