/** A rule's `after`: what follows a label such as "Price:", up to the next label. */

import type { AnyNode, Text } from 'domhandler';
import { isTag } from 'domhandler';
import { LRUCache } from 'lru-cache';
import { commonAncestor, contains } from './ancestors.js';
import { edgeText, endsInColon, textBefore } from './text.js';

const labelPatterns = new LRUCache<string, RegExp>({ max: 2000, memoMethod: compileLabel });

/** Whether a text is the label, whatever its letter case, punctuation or plural ending. */
export function isLabel(text: string, label: string): boolean {
  return labelPatterns.memo(label).test(text);
}

function compileLabel(label: string): RegExp {
  const gap = String.raw`[^\p{L}\p{N}]*`;
  const singular = label.replace(/(?<=\p{L}{3})\(?s\)?(?=[^\p{L}\p{N}]*$)/iu, '');
  const words = singular.match(/[\p{L}\p{N}]+/gu) ?? [];
  return new RegExp(`^${gap}${words.join(gap)}(?:\\(?s)?${gap}$`, 'iu');
}

/** The nodes that come directly after the label, and those that go on from there. */
export function followersOf(label: string, nodes: readonly AnyNode[]): AnyNode[] {
  const pattern = labelPatterns.memo(label);
  const followers: AnyNode[] = [];
  let run: Run | undefined;
  for (const node of nodes) {
    const before = textBefore(node);
    if (!before) continue;
    if (before !== run?.label && pattern.test(before.data)) {
      run = { label: before, container: commonAncestor(before, node), last: node };
    } else if (run && contains(run.last, node)) {
      // Of nested matches, the innermost is the value.
      if (before !== run.label) continue;
      followers.pop();
    } else if (!run || !continues(run, node)) {
      run = undefined;
      continue;
    }
    run.last = node;
    followers.push(node);
  }
  return followers;
}

interface Run {
  readonly label: Text;
  /** Holds the label and its first value. */
  readonly container: AnyNode;
  last: AnyNode;
}

/** A run ends with its container, or at text that ends in a colon or is marked up as its label is. */
function continues({ label, container, last }: Run, node: AnyNode): boolean {
  if (!contains(container, node)) return false;
  const end = edgeText(last, 'prev') ?? textBefore(last);
  let text = edgeText(node, 'next') ?? textBefore(node);
  for (; text && text !== end; text = textBefore(text)) {
    const isMarkedAlike = label.parent !== container && markupOf(text) === markupOf(label);
    if (isMarkedAlike || endsInColon(text.data)) return false;
  }
  return true;
}

function markupOf({ parent }: Text): string {
  return parent && isTag(parent) ? `${parent.name}.${parent.attribs.class}` : '';
}
