/**
 * Resolves "he", "she", "it" and "the company" in the one case that is safe: as the subject of a sentence whose
 * predecessor had a fitting name as its subject (the "continue" of centering theory; Grosz, Joshi and Weinstein, 1995).
 */

import { isFirstName } from '../analysis/words.js';
import { lookUp } from '../models/lexicon.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { nameAt } from './arguments.js';
import type { NamedThing } from './statement.js';
import { determinerOf, wordSet } from './word-lists.js';

/** What a sentence is about. */
export interface Topic {
  readonly thing: NamedThing;
  /** Where the sentence that names it starts in the paragraph. */
  readonly start: number;
}

const ORGANIZATION_NOUNS = wordSet(
  'company firm agency brand startup organization organisation university institute',
);

/** Whether a subject stands for the topic of the sentence before. */
export function continues(subject: Node, { thing }: Topic): boolean {
  const { plain } = subject.word;
  const predicate = subject.head;
  if (!predicate || predicate.head || !subject.label.startsWith('nsubj')) return false;
  if (plain === 'he' || plain === 'she') return mayBePerson(thing);
  const isFullName = thing.type === 'person' && thing.label.includes(' ');
  // "It is easy to see" and "it takes an hour" point at nothing.
  const isDummy =
    predicate.child('csubj', 'ccomp', 'advcl', 'xcomp', 'acl') !== undefined || predicate.tag[0] === 'J';
  if (plain === 'it') return !isFullName && !isDummy;
  return (
    !isFullName &&
    ORGANIZATION_NOUNS.has(plain) &&
    determinerOf(subject) === 'the' &&
    subject.children.length === 1
  );
}

/** A surname that is also a common noun makes the name finder take "Helen Marsh" for a place. */
function mayBePerson({ type, label }: NamedThing): boolean {
  const [first = '', ...rest] = label.toLowerCase().split(' ');
  return type === 'person' || (rest.length === 1 && isFirstName(lookUp(first)));
}

export function topicOf(tree: Tree, before: Topic | undefined): Topic | undefined {
  const root = tree.nodes.find((node) => !node.head);
  const subject = root?.child('nsubj', 'nsubj:pass');
  if (!root || !subject || subject.child('conj') || root.child('ccomp')) return undefined;
  const named = nameAt(tree, subject);
  const topic = named ? { thing: named, start: tree.sentence.tokens[0]!.start } : before;
  if (!topic || (!named && !continues(subject, topic))) return undefined;
  // Another person, or for a thing a singular object, could be what the next pronoun means.
  const isRival = (node: Node): boolean =>
    (mayBePerson(topic.thing) && node.entity?.type === 'person') ||
    (topic.thing.type !== 'person' && node.label === 'obj' && node.head === root && /^NNP?$/.test(node.tag));
  return tree.nodes.some((node) => node !== subject && isRival(node)) ? undefined : topic;
}
