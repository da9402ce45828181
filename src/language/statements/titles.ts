/** The nouns right before a name: "physicist Ann Lee", "Acme chief executive Ann Lee", "software company Acme". */

import { isName } from '../analysis/sentences.js';
import { isRole } from '../analysis/words.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { isNamePart } from './arguments.js';
import { namedThingOf } from './named-things.js';
import { isKindOf, labelOf } from './noun-phrases.js';
import type { NamedThing, Statement } from './statement.js';
import { WORD_ORDER_CONFIDENCE } from './statement.js';
import {
  cancels,
  isEmptyNoun,
  POINTING_WORDS,
  RELATIONAL_NOUNS,
  uncapitalized,
  wordSet,
} from './word-lists.js';

const FORMS_OF_ADDRESS = wordSet('mr mrs ms miss dr sir lady lord saint fellow');
export const BUSINESS_NOUNS = wordSet(
  'company firm startup agency brand maker manufacturer provider retailer vendor charity newspaper',
);
const MOST_TITLE_WORDS = 3;

export function fromTitle(tree: Tree, node: Node, subject: NamedThing): Statement[] {
  const { nodes } = tree;
  const head = nodes[node.index - 1];
  if (!head || !isTitleOf(head, subject)) return [];
  let first = head.index;
  while (first > 0 && isTitleWord(nodes[first - 1]!)) first--;
  const holderIndex = first - (nodes[first - 1]?.tag === 'POS' ? 2 : 1);
  const holder = subject.type === 'person' ? holderAt(tree, holderIndex) : undefined;
  const start = holder ? holderIndex : first;
  // "Secretary of State Ann Lee": the title begins further left.
  const isTail = /^(?:of|and|&)$/.test(tree.wordAt(start - 1)) && nodes[start - 2]?.word.hasCapital;
  if (isTail || node.index - first > MOST_TITLE_WORDS) return [];

  if (POINTING_WORDS.has(tree.wordAt(start - 1)) && nodes[start - 1]!.tag !== 'DT') return [];

  const title = labelOf(tree, nodes.slice(first, node.index));
  const isPast = cancels(tree.wordAt(start - 1));
  const about = { subject, confidence: WORD_ORDER_CONFIDENCE };
  if (holder) {
    return [{ ...about, relation: `${isPast ? 'was' : 'is'} ${uncapitalized(title)} of`, object: holder }];
  }
  if (isPast || RELATIONAL_NOUNS.has(head.word.plain) || isName(nodes[holderIndex]?.entity)) return [];
  const noun = tree.textOf([head]);
  return [{ ...about, classes: first < head.index && isKindOf(title, noun) ? [title, noun] : [title] }];
}

function isTitleOf({ word, tag, entity }: Node, subject: NamedThing): boolean {
  if (!/^NNP?$/.test(tag) || entity?.type === 'person') return false;
  if (BUSINESS_NOUNS.has(word.plain)) return !word.hasCapital;
  return subject.type === 'person' && isRole(word) && !FORMS_OF_ADDRESS.has(word.plain);
}

function isTitleWord(node: Node): boolean {
  const { entity, word, tag } = node;
  const isCommon = !entity || (entity.type === 'other' && word.entry.lowerCaseTags !== '');
  const isOutsider = isEmptyNoun(node) || POINTING_WORDS.has(word.plain);
  return isCommon && /^(?:NNP?|JJ)$/.test(tag) && !isOutsider;
}

/** A title's holder is followed by capitals, which `nameAt` would take for the rest of its name. */
function holderAt({ nodes, sentence }: Tree, index: number): NamedThing | undefined {
  const entity = nodes[index]?.entity;
  const mayHold = entity?.type === 'organization' || entity?.type === 'place';
  return mayHold && !isNamePart(nodes[index - 1]) ? namedThingOf(sentence, entity) : undefined;
}
