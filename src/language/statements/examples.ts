/** A name as an example of a class, by Hearst's (1992) patterns. */

import { singularOf } from '../lemmas.js';
import { isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { conjunctsOf } from './arguments.js';
import { formsOf } from './noun-phrases.js';
import type { NamedThing, Statement } from './statement.js';
import { WORD_ORDER_CONFIDENCE } from './statement.js';
import { isAbstract, isEmptyNoun, prepositionOf, wordSet } from './word-lists.js';

export const KINDS_OF_PLACE = wordSet(
  'city town village state province island region county district suburb',
);

/** "languages such as Python and Ruby". */
export function fromExample(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const first = node.label === 'conj' ? node.head! : node;
  const marker = first.child('case');
  if (!marker || !/^(?:such|including|like)$/.test(marker.word.plain) || !conjunctsOf(first).includes(node)) {
    return [];
  }
  if (isModifier(tree, node)) return [];
  const isSetOff = tree.wordAt(marker.index - 1) === ',';
  const noun = tree.nodes[marker.index - (isSetOff ? 2 : 1)];
  if (noun?.tag !== 'NNS' || isEmptyNoun(noun) || (first.head !== noun && marker.word.plain !== 'such')) {
    return [];
  }

  // In "cities with bad roads, like Lagos", the examples are those of an earlier noun.
  const governor =
    noun.head?.label === 'acl' ? noun.head.head : noun.label === 'nmod' ? noun.head : undefined;
  const isAmbiguous =
    governor?.tag === 'NNS' && (isSetOff || prepositionOf(noun) === 'with' || isAbstract(noun));
  const classes = isAmbiguous
    ? []
    : formsOf(tree, noun)
        .filter((form) => !form.includes('est '))
        .map(singularOf);
  const confidence = WORD_ORDER_CONFIDENCE * (node === first ? 1 : node.confidence);
  return classes.length > 0 ? [{ subject, classes, confidence }] : [];
}

/** "the city of Graz". */
export function fromKindOfPlace(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const noun = tree.nodes[node.index - 2];
  if (subject.type !== 'place' || tree.wordAt(node.index - 1) !== 'of' || !noun || noun.entity) return [];
  // "a town of France" and "the largest city of France" lie in it.
  const isKind = KINDS_OF_PLACE.has(noun.word.plain) && tree.wordAt(noun.index - 1) === 'the';
  return isKind && !isModifier(tree, node)
    ? [{ subject, classes: [noun.word.plain], confidence: WORD_ORDER_CONFIDENCE }]
    : [];
}

/** In "such as Acme routers" and "the state of Acme's books", the phrase is about the noun after the name. */
function isModifier({ nodes }: Tree, { index }: Node): boolean {
  const next = nodes[index + 1];
  if (!next) return false;
  // A plural is easily taken for a verb, but a verb is not followed by "or" or a stop.
  const isPlural = next.tag === 'VBZ' && /^(?:CC|[,.])$/.test(nodes[index + 2]?.tag ?? '.');
  return isNoun(next) || isPlural || next.tag === 'POS' || next.tag === 'HYPH';
}
