/** A parameter that stands in the list after IN takes several values. Each becomes one member of that list. */

import type { Expression } from '@traqula/rules-sparql-1-2';
import { operation, variable } from '../build.js';
import type { Node } from '../nodes.js';
import { nameOf, nodesIn } from '../nodes.js';
import type { QueryTree } from '../syntax.js';

function isList(node: Node): boolean {
  return node.operator === 'in' || node.operator === 'notin';
}

/** The variables that stand in such lists and nowhere else, but in BOUND. */
export function listedVariables(tree: QueryTree): Set<string> {
  const nodes = [...nodesIn(tree)];
  const listed = nodes.filter(isList).flatMap((list) => (list.args as Node[]).slice(1));
  const tested = nodes.flatMap((node) => (node.operator === 'bound' ? (node.args as Node[]) : []));
  const allowed = new Set([...listed, ...tested]);
  const elsewhere = new Set(nodes.filter((node) => !allowed.has(node)).map(nameOf));
  return new Set(listed.flatMap((node) => nameOf(node) ?? []).filter((name) => !elsewhere.has(name)));
}

/**
 * A copy in whose lists each variable gives way to its members, which are variables too. `texts` are those that
 * will be compared as text, which needs a list of their own.
 */
export function spreadLists(
  tree: QueryTree,
  members: ReadonlyMap<string, readonly string[]>,
  texts: ReadonlySet<string>,
): QueryTree {
  if (members.size === 0) return tree;
  const spread = structuredClone(tree);
  for (const list of [...nodesIn(spread)].filter(isList)) {
    const [tested, ...written] = list.args as [Expression, ...Expression[]];
    const all = written.flatMap((node) => members.get(nameOf(node) ?? '')?.map(variable) ?? node);
    const isText = (node: Expression): boolean => texts.has(nameOf(node) ?? '');
    const parts = [all.filter(isText), all.filter((node) => !isText(node))]
      .filter((part) => part.length > 0)
      .map((part) => operation(list.operator as string, tested, ...part));
    Object.assign(
      list,
      parts.length > 1 ? operation(list.operator === 'in' ? '||' : '&&', ...parts) : parts[0],
    );
  }
  return spread;
}
