/** Reads and rewrites a parsed query. Values go into the tree as single terms, so none can change its shape. */

import type { Pattern } from '@traqula/rules-sparql-1-2';
import type { Iri, Literal } from '../../rdf/term.js';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import { group, loc, nodeOf, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn, variablesIn } from '../nodes.js';
import { columnsOf, inScope } from '../scope.js';
import type { QueryTree } from '../syntax.js';
import { isSearch, parseQuery } from '../syntax.js';

/** Counts objects and arrays alike, without recursion. */
export function depthOf(tree: object): number {
  let depth = 0;
  for (let level = [tree]; level.length > 0; depth++) {
    level = level.flatMap(Object.values).filter((child) => typeof child === 'object' && child !== null);
  }
  return depth;
}

/** The variables that the query gives values itself, with `AS` or `VALUES`. */
export function assignedVariables(tree: QueryTree): string[] {
  return [...nodesIn(tree)].flatMap((node) => {
    if (node.subType === 'values') return variablesIn(node.variables);
    const groupings = (node.groupings ?? []) as Node[];
    return variablesIn([node, ...groupings].map((assignment) => assignment.variable));
  });
}

/** The variables that stand where the grammar allows no literal. */
export function variablesForIris(tree: QueryTree): string[] {
  return [...nodesIn(tree)].flatMap((node) =>
    variablesIn(node.subType === 'describe' ? node.variables : [node.predicate, node.name]),
  );
}

/** A copy with terms in the place of variables, subqueries included. */
export function substitute(tree: QueryTree, terms: ReadonlyMap<string, Iri | Literal>): QueryTree {
  const termAt = (node: unknown): Iri | Literal | undefined => terms.get(nameOf(node) ?? '');

  function copy(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(copy);
    if (typeof value !== 'object' || value === null) return value;
    const node = value as Node;
    const term = termAt(node);
    if (term) return nodeOf(term);
    if (node.operator === 'bound' && termAt((node.args as Node[])[0])) {
      return nodeOf(literal('true', xsd('boolean')));
    }

    const result: Record<string, unknown> = {};
    for (const member in node) result[member] = member === 'loc' ? node.loc : copy(node[member]);
    if (node.subType === 'select') {
      result.variables = (node.variables as Node[]).map((column) => copyColumn(column, value === tree));
    }
    if (node.groupings) result.groupings = (node.groupings as Node[]).map(copyGrouping);
    return result;
  }

  function copyColumn(column: Node, isOutermost: boolean): unknown {
    const expression = copy(column);
    if (!termAt(column)) return expression;
    return {
      type: 'pattern',
      subType: 'bind',
      expression,
      variable: isOutermost ? column : aliasOf(column),
      loc,
    };
  }

  function copyGrouping(grouping: Node): unknown {
    const value = copy(grouping);
    return termAt(grouping) ? { value, variable: aliasOf(grouping), loc } : value;
  }

  // A value that is selected or grouped by needs a name, and SPARQL lets no name be assigned twice.
  let aliases = 0;
  const aliasOf = (parameter: Node): unknown => variable(`${nameOf(parameter)}_${++aliases}`);

  return terms.size > 0 ? (copy(tree) as QueryTree) : tree;
}

/** A search whose words were left out narrows nothing. */
export function withoutSearchesFor(tree: QueryTree, variables: readonly string[]): QueryTree {
  const isIdle = (node: Node): boolean =>
    variables.includes(nameOf(node.object) ?? '') && isSearch(node, tree);
  if (variables.length === 0 || ![...nodesIn(tree)].some(isIdle)) return tree;
  const rest = structuredClone(tree);
  for (const node of nodesIn(rest)) {
    if (node.subType !== 'bgp') continue;
    Object.assign(node, { triples: (node.triples as Node[]).filter((triple) => !isIdle(triple)) });
  }
  return rest;
}

/** One page of the solutions. Without an order that leaves no ties, a row could be on two pages or on none. */
export function pageOf(tree: QueryTree, size: number, page: number): QueryTree {
  const { order, group: grouping } = tree.solutionModifiers;
  const written = order?.orderDefs ?? [];
  const columns =
    tree.subType === 'select' ? columnsOf(tree) : grouping ? [] : inScope(tree.where ? [tree.where] : []);
  const tieBreakers = columns
    .filter((name) => !written.some((key) => nameOf('expression' in key ? key.expression : key) === name))
    .map((name) => ({ expression: variable(name), descending: false, loc }));
  const orderDefs = [...written, ...tieBreakers];
  const total =
    orderDefs.length > 0
      ? ({ type: 'solutionModifier', subType: 'order', orderDefs, loc } as const)
      : undefined;
  return withSlice(
    { ...tree, solutionModifiers: { ...tree.solutionModifiers, order: total } },
    size,
    (page - 1) * size,
  );
}

/** Replaces the outer LIMIT and OFFSET. */
export function withSlice(tree: QueryTree, limit: number, offset: number): QueryTree {
  const limitOffset = {
    type: 'solutionModifier',
    subType: 'limitOffset',
    limit,
    offset: offset || undefined,
    loc,
  } as const;
  return { ...tree, solutionModifiers: { ...tree.solutionModifiers, limitOffset } };
}

export function withoutSlice(tree: QueryTree): QueryTree {
  const { limitOffset: _slice, ...solutionModifiers } = tree.solutionModifiers;
  return { ...tree, solutionModifiers };
}

/** A SELECT that gives a row if the query has more than `count` solutions. */
export function probePast(tree: QueryTree, count: number): QueryTree {
  return withSlice(unsortedSolutions(tree), 1, count);
}

/** A SELECT that gives the number of the query's solutions, as `?___count`. */
export function countingOf(tree: QueryTree): QueryTree {
  const frame = parseQuery('SELECT (COUNT(*) AS ?___count) {}');
  const inner = { ...unsortedSolutions(tree), context: [], datasets: frame.datasets } as Pattern;
  return {
    ...frame,
    context: tree.context,
    datasets: tree.datasets,
    where: group(group(inner)),
  } as QueryTree;
}

function unsortedSolutions(tree: QueryTree): QueryTree {
  const { order: _order, ...solutionModifiers } = tree.solutionModifiers;
  const where = tree.where ?? group();
  const anyColumn = { type: 'pattern', subType: 'bind', expression: nodeOf(literal('')), loc };
  const variables =
    tree.subType === 'select' ? tree.variables : [{ ...anyColumn, variable: variable('___more') }];
  return { ...tree, subType: 'select', variables, where, solutionModifiers } as QueryTree;
}
