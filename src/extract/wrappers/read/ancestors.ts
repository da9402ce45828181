/** Which nodes lie within which. */

import type { AnyNode, Element, ParentNode } from 'domhandler';
import { isTag } from 'domhandler';

/** The node's enclosing elements, the nearest first. */
export function ancestorsOf(node: { readonly parent: ParentNode | null }): Element[] {
  const ancestors: Element[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) if (isTag(parent)) ancestors.push(parent);
  return ancestors;
}

/** The same, after the node itself if that is an element. */
export function elementsAround(node: AnyNode): Element[] {
  return isTag(node) ? [node, ...ancestorsOf(node)] : ancestorsOf(node);
}

export function contains(outer: AnyNode, node: AnyNode): boolean {
  let current: AnyNode | null = node;
  while (current && current !== outer) current = current.parent;
  return current !== null;
}

/** The smallest node that holds both. */
export function commonAncestor(first: AnyNode, second: AnyNode): AnyNode {
  let ancestor = first;
  while (ancestor.parent && !contains(ancestor, second)) ancestor = ancestor.parent;
  return ancestor;
}
