/** The things that a clause is about. */

import type { Clause } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf, nameAt } from './arguments.js';
import { isDescription } from './descriptions.js';
import { phraseAt, wordCountOf } from './noun-phrases.js';
import type { Thing } from './statement.js';
import { determinerOf, startOf } from './word-lists.js';

export interface Subject {
  readonly thing: Thing;
  readonly confidence: number;
}

export function subjectsOf(tree: Tree, { predicate, subject, link }: Clause): Subject[] {
  const isAttached = link === 'noun' || link === 'relative';
  // A plural verb cannot share a single name's clause: "Acme is big, as its plans are cheap and offer much".
  if (link === 'coordinated' && predicate.tag === 'VBP' && subject.tag === 'NNP' && !subject.child('conj')) {
    return [];
  }
  const nodes = isAttached ? [subject] : conjunctsOf(subject);
  // In "a concert in Graz, which sold out", the parser cannot tell which of the two is meant.
  const isUnclear = isAttached
    ? subject.label === 'nmod' && subject.entity?.type === 'place'
    : isMisread(tree, subject, nodes);
  return (isUnclear ? [] : nodes).flatMap((node) => {
    const thing = referentOf(tree, node, predicate) ?? (isAttached ? undefined : generalSubject(tree, node));
    return thing ? [{ thing, confidence: node.confidence }] : [];
  });
}

/** A subject follows no preposition, and is not joined to things of another sort. */
function isMisread({ nodes }: Tree, subject: Node, conjuncts: readonly Node[]): boolean {
  const before = nodes[startOf(subject) - 1];
  return (
    (before?.tag === 'IN' && before.label !== 'mark') || conjuncts.length <= subject.childrenBy('conj').length
  );
}

/** The name that a subject stands for: its own, or the one that it is said to be. */
function referentOf(tree: Tree, node: Node, predicate: Node): Thing | undefined {
  if (!isDescription(node)) return nameAt(tree, node);
  const other = predicate.head === node ? describedBy(node) : node.child('appos');
  return other && !other.child('conj') && node.tag !== 'NNS' ? nameAt(tree, other) : undefined;
}

/** "Acme" for "firm" in "Acme, a firm that…" and "Acme is a firm that…". */
function describedBy(noun: Node): Node | undefined {
  if (noun.label === 'appos') return noun.head;
  const isPredicate = noun.child('cop') && determinerOf(noun) === 'a' && !noun.child('case');
  return isPredicate ? noun.child('nsubj') : undefined;
}

/** "Acme's board" and "night trains" can stand alone. Unlike an object, a subject may lose none of its words. */
function generalSubject(tree: Tree, node: Node): Thing | undefined {
  const phrase = node.entity || node.child('det') ? undefined : phraseAt(tree, node);
  if (!phrase || wordCountOf(phrase.label) === 1) return undefined;
  const whole = tree.textOf(node.subtree((part) => part.label !== 'det'));
  return phrase.label.toLowerCase() === whole.toLowerCase() ? { ...phrase, variants: [] } : undefined;
}
