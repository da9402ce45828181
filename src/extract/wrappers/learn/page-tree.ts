/** A page as plain data for a teacher to point at. Nothing in it can load, run or submit anything. */

import type { AnyNode } from 'domhandler';
import { hasChildren, isTag, isText } from 'domhandler';
import type { PageTree, TreeNode } from '../../../api/wrappers.js';
import type { Page } from '../../page.js';
import { isInline, isUnseen } from '../read/text.js';
import { mayHoldValue } from './locate.js';

const HARMLESS = new Set(
  [
    'p div span br hr pre blockquote address h1 h2 h3 h4 h5 h6 ul ol li dl dt dd figure figcaption',
    'table caption thead tbody tfoot tr th td b i u s em strong sub sup mark abbr code small del ins cite q time',
  ]
    .join(' ')
    .split(' '),
);

/** A node's id is its place in this list. */
export function nodesOf({ root }: Page): AnyNode[] {
  const nodes: AnyNode[] = [];
  const visit = (node: AnyNode): void => {
    nodes.push(node);
    if (hasChildren(node)) node.children.forEach(visit);
  };
  visit(root);
  return nodes;
}

export function treeOf(page: Page): PageTree {
  const ids = new Map(nodesOf(page).map((node, id) => [node, id]));
  const copy = (node: AnyNode): TreeNode[] => {
    const id = ids.get(node) ?? 0;
    if (isText(node)) return [{ id, text: node.data.replace(/\s+/g, ' ') }];
    if (!hasChildren(node) || isUnseen(node)) return [];
    const children = node.children.flatMap(copy);
    if (!isTag(node)) return children;
    const { name } = node;
    const tag = HARMLESS.has(name) ? name : isInline(node) || name === 'img' ? 'span' : 'div';
    const attributes = Object.fromEntries(
      Object.entries(node.attribs).filter(([attribute]) => mayHoldValue(attribute)),
    );
    return [{ id, tag, name, attributes, children }];
  };
  return { url: page.url, nodes: copy(page.root) };
}
