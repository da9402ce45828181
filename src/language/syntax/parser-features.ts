/** What the parser looks at, after Zhang and Nivre (2011), with classes of words beside the words. */

import { edgeToken } from '../analysis/tokens.js';
import type { Features } from '../models/linear-model.js';
import { lazily } from '../models/model-files.js';
import { Node } from './nodes.js';

export interface ParserState {
  readonly nodes: readonly Node[];
  readonly stack: Node[];
  /** The first node that has not been shifted. */
  next: number;
}

const noNode = lazily(() => new Node(-1, { tokens: [edgeToken()] }, { first: 0, last: 0 }));

/** One bit for each of the labels that a node's dependents have. */
function labelSet(node: Node, from: number, to: number): number {
  let set = 0;
  for (let index = from; index < to; index++) set |= 1 << (node.children[index]!.labelId % 30);
  return set;
}

/** The preposition or conjunction that opens a node's phrase. */
function markerOf({ children, leftCount }: Node): number {
  for (let index = 0; index < leftCount; index++) {
    const { label, wordId } = children[index]!;
    if (label === 'case' || label === 'mark' || label === 'cc') return wordId;
  }
  return 0;
}

function leftmost(node: Node, rank = 0): Node {
  return node.leftCount > rank ? node.children[rank]! : noNode();
}

function rightmost(node: Node): Node {
  return node.children.length > node.leftCount ? node.children[node.children.length - 1]! : noNode();
}

function distance(left: Node, right: Node): number {
  const gap = Math.abs(right.index - left.index);
  return gap < 5 ? gap : gap < 10 ? 5 : 6;
}

/** How far ahead the parser looks for a verb that may still need a subject. */
const LOOKAHEAD = 15;

function verbAhead({ nodes, next }: ParserState): number {
  for (let index = next + 1; index < nodes.length && index < next + LOOKAHEAD; index++) {
    const { tag, tagId } = nodes[index]!;
    if (tag === 'VBD' || tag === 'VBZ' || tag === 'VBP' || tag === 'MD' || tag[0] === 'W') return tagId;
  }
  return -1;
}

export function describeState(state: ParserState, features: Features): void {
  const { nodes, stack } = state;
  const none = noNode();
  const top = stack[stack.length - 1]!;
  const under = stack.length > 1 ? stack[stack.length - 2]! : none;
  const deep = stack.length > 2 ? stack[stack.length - 3]! : none;
  const next = nodes[state.next]!;
  const second = nodes[state.next + 1] ?? none;
  const third = nodes[state.next + 2] ?? none;
  const [topLeft, topRight, nextLeft, underRight] = [
    leftmost(top),
    rightmost(top),
    leftmost(next),
    rightmost(under),
  ];
  const topLefts = labelSet(top, 0, top.leftCount);
  const nextLefts = labelSet(next, 0, next.leftCount);
  const underLefts = labelSet(under, 0, under.leftCount);
  const topMarker = markerOf(top);
  const nextMarker = markerOf(next);

  features.clear();
  features.add(top.wordId, top.tagId);
  features.add(next.wordId, next.tagId);
  features.add(under.wordId, under.tagId);
  features.add(second.wordId, next.tagId);
  features.add(top.tagId, next.tagId);
  features.add(top.wordId, next.wordId);
  features.add(top.wordId, next.tagId);
  features.add(top.tagId, next.wordId);
  features.add(top.classId, next.classId);
  features.add(under.wordId, top.tagId);
  features.add(under.tagId, top.wordId);
  features.add(under.classId, top.classId, topMarker);
  features.add(under.wordId, topMarker);
  features.add(under.wordId, next.wordId);
  features.add(under.tagId, top.tagId, next.tagId);
  features.add(under.tagId, top.tagId, next.wordId);
  features.add(under.tagId, top.wordId, next.tagId);
  features.add(under.classId, top.classId, next.wordId);
  features.add(under.tagId, top.tagId, topMarker, next.tagId);
  features.add(deep.tagId, under.tagId, top.tagId);
  features.add(deep.tagId, under.tagId, top.tagId, next.tagId);
  features.add(under.tagId, top.tagId, next.tagId, second.tagId);
  features.add(top.tagId, next.tagId, second.tagId);
  features.add(top.tagId, next.wordId, second.tagId);
  features.add(top.tagId, next.wordId, second.wordId);
  features.add(top.classId, next.wordId, second.classId);
  features.add(top.tagId, next.tagId, second.tagId, third.tagId);
  features.add(next.wordId, second.tagId, third.tagId);
  features.add(next.wordId, third.classId, top.tagId);
  features.add(top.tagId, next.tagId, distance(top, next));
  features.add(under.tagId, top.tagId, distance(under, top));
  features.add(top.tagId, topLefts);
  features.add(top.tagId, topLefts, next.tagId);
  features.add(top.tagId, topLefts, under.tagId);
  features.add(next.tagId, nextLefts, top.tagId);
  features.add(nextLefts, topLefts);
  features.add(underLefts, topLefts);
  features.add(under.tagId, underLefts, top.tagId);
  features.add(top.tagId, labelSet(top, top.leftCount, top.children.length), next.tagId);
  features.add(top.tagId, topLeft.wordId, under.tagId);
  features.add(top.tagId, topLeft.tagId, next.tagId);
  features.add(topMarker, next.wordId);
  features.add(top.tagId, topRight.labelId, topRight.tagId, next.tagId);
  features.add(top.tagId, next.tagId, nextLeft.wordId);
  features.add(top.wordId, nextMarker, nextLeft.labelId);
  features.add(under.tagId, underRight.labelId, top.tagId, topLeft.labelId);
  features.add(under.tagId, top.tagId, nextLeft.labelId, next.tagId);
  features.add(markerOf(under), topMarker, under.tagId);
  features.add(verbAhead(state), top.tagId, topLeft.labelId, next.tagId);
  features.add(verbAhead(state), Math.min(stack.length, 4), under.tagId, next.tagId);
  features.add((nodes[next.index - 1] ?? none).wordId, top.tagId, next.tagId);
}

export function describeArc({ nodes, stack }: ParserState, dependent: Node, features: Features): void {
  const head = dependent.head!;
  const side = dependent.index < head.index ? 0 : 1;
  const marker = markerOf(dependent);
  const siblings = labelSet(head, side === 0 ? 1 : 0, head.children.length - side);
  const before =
    side === 0 ? stack.at(-1) : (nodes[leftmost(dependent).index - 1] ?? nodes[dependent.index - 1]);

  features.clear();
  features.add(dependent.wordId, side);
  features.add(dependent.tagId, head.tagId, side);
  features.add(dependent.wordId, head.tagId, side);
  features.add(dependent.tagId, head.wordId, side);
  features.add(dependent.classId, head.classId, side);
  features.add(marker, head.tagId, side);
  features.add(marker, head.wordId, side);
  features.add(labelSet(dependent, 0, dependent.leftCount), side);
  features.add(leftmost(dependent).tagId, dependent.tagId, side);
  features.add(siblings, dependent.tagId, side);
  features.add(distance(head, dependent), dependent.tagId, side);
  features.add((before ?? noNode()).tagId, dependent.tagId, side);
  features.add((nodes[dependent.index + 1] ?? noNode()).tagId, dependent.tagId, side);
}
