/**
 * Mends two faults in Oxigraph's arithmetic. It groups a chain from the right, so that `10 - 3 - 2` is 9:
 * the generator brackets every operation. And it fails on a product or quotient of decimals that is zero
 * or has over 18 places, as `0 * 1.5` and `1 / 3 * 1.5`: those are worked out again in doubles.
 */

import type { Expression } from '@traqula/rules-sparql-1-2';
import { literal } from '../../rdf/term.js';
import { xsd } from '../../rdf/vocabulary.js';
import { loc, nodeOf, operation } from '../build.js';
import type { Node } from '../nodes.js';
import type { QueryTree } from '../syntax.js';

const ONE = nodeOf(literal('1', xsd('double')));

export function mendArithmetic(tree: QueryTree): QueryTree {
  return mended(tree) as QueryTree;
}

function mended(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(mended);
  if (typeof value !== 'object' || value === null) return value;
  if (!isProduct(value)) {
    return Object.fromEntries(Object.entries(value).map(([member, child]) => [member, mended(child)]));
  }
  const again = {
    type: 'expression',
    subType: 'functionCall',
    function: nodeOf(xsd('decimal')),
    args: [inDoubles(value)],
    distinct: false,
    loc,
  } as Expression;
  return operation('coalesce', withMendedFactors(value), again);
}

interface Product {
  readonly operator: '*' | '/';
  readonly args: readonly [Expression, Expression];
}

function isProduct(node: object): node is Product {
  const { subType, operator } = node as Node;
  return subType === 'operation' && (operator === '*' || operator === '/');
}

/** A chain is worked out again as a whole, or the query would double with each factor. */
function withMendedFactors(factor: Product | Expression): Expression {
  if (!isProduct(factor)) return mended(factor) as Expression;
  return operation(factor.operator, withMendedFactors(factor.args[0]), mended(factor.args[1]) as Expression);
}

/** A division by zero still fails, since no decimal is infinite. */
function inDoubles(factor: Product | Expression): Expression {
  if (!isProduct(factor)) return operation('*', ONE, factor);
  return operation(factor.operator, inDoubles(factor.args[0]), factor.args[1]);
}
