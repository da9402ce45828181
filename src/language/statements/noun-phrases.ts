/** A common noun's phrase as a label, and the broader labels that follow from it. */

import { isName } from '../analysis/sentences.js';
import { singularOf } from '../lemmas.js';
import { lookUp } from '../models/lexicon.js';
import { isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { fallsUnder, sensesOf } from '../wordnet/database.js';
import type { Phrase } from './statement.js';
import {
  cancels,
  COUNTING_WORDS,
  determinerOf,
  isAbstract,
  isEmptyNoun,
  nounFieldOf,
  POINTING_WORDS,
  prepositionOf,
  startOf,
  wordSet,
} from './word-lists.js';

/** Longer than this, a phrase is a description and no name. */
const MOST_WORDS = 5;
/** These make a modifier of the noun before them, with a hyphen or without. */
const COMPOUNDING = wordSet(
  'based oriented driven powered enabled related themed compatible compliant specific',
);
const TITLE = /^(?:\p{Lu}\S* )+\p{Lu}\S*$/u;

export function wordCountOf(label: string): number {
  return label.split(' ').length;
}

/** A noun with its modifiers and the complement that it needs. What else follows only narrows it, and may be left off. */
export function phraseAt(tree: Tree, node: Node): Phrase | undefined {
  const [label, ...broader] = formsOf(tree, node);
  const hasClause = node.child('ccomp') ?? node.childrenBy('acl').find((clause) => clause.child('mark'));
  if (!label || hasClause || node.child('nummod') || isEmptyNoun(node)) return undefined;

  const owner = node.child('nmod:poss');
  const complement = node.child('nmod');
  const isBare = wordCountOf(label) === 1;
  const needed = [
    ...(owner && isName(owner.entity) ? [owner] : []),
    ...(complement && (prepositionOf(complement) === 'of' || (isBare && isAbstract(node)))
      ? [complement]
      : []),
  ];
  if (needed.length > 0) return wholePhrase(tree, node, needed);
  // "The company" and "its staff" point back at something. "The telephone" is a kind of thing.
  const pointsBack =
    owner !== undefined || (determinerOf(node) === 'the' && nounFieldOf(node) !== 'artifact');
  const isVague =
    isBare && (pointsBack || (isAbstract(node) && node.tag === 'NN' && node.child('det') !== undefined));
  return isVague ? undefined : { kind: 'phrase', label, variants: variantsAmong(broader) };
}

/** A lone noun is too broad to be another label of the same thing. */
export function variantsAmong(forms: readonly string[]): string[] {
  return forms.filter((form) => wordCountOf(form) > 1);
}

function wholePhrase(tree: Tree, node: Node, additions: readonly Node[]): Phrase | undefined {
  const words = [...ownWords(node), ...additions.flatMap((addition) => addition.subtree())];
  const label = tree.textOf(words).replace(/^the /i, '');
  const isOpen = words.some(
    (part) => /^(?:PRP|W|[,:]|-LRB|CD)/.test(part.tag) || POINTING_WORDS.has(part.word.plain),
  );
  return isOpen || wordCountOf(label) > MOST_WORDS ? undefined : { kind: 'phrase', label, variants: [] };
}

function modifiersOf(node: Node): Node[] {
  const from = node.child('cop')?.index ?? -1;
  return node
    .childrenBy('amod', 'compound')
    .filter(({ index, word }) => index > from && index < node.index && !COUNTING_WORDS.has(word.plain));
}

function ownWords(node: Node): Node[] {
  return [...modifiersOf(node).flatMap((modifier) => modifier.subtree()), node];
}

/**
 * A noun with its modifiers, then ever broader forms of it: "Danish shipping company", "shipping company", "company".
 * None if it points at something outside itself.
 */
export function formsOf(tree: Tree, node: Node): string[] {
  const words = ownWords(node);
  const points = [...words, ...node.childrenBy('det', 'advmod')].some(({ word }) =>
    POINTING_WORDS.has(word.plain),
  );
  if (!isNoun(node) || isCutShort(tree, node) || points) return [];

  // "a small, family-run firm" is a "family-run firm": the modifiers count from the last break on.
  const from = (words.findLast((part, index) => breaksLabel(part, words[index + 1]))?.index ?? -1) + 1;
  if (words.some(({ index, word }) => index < from && cancels(word.plain))) return [];
  const starts = [...modifiersOf(node).map(startOf), node.index]
    .map((start) => start + Number(COUNTING_WORDS.has(tree.wordAt(start))))
    .filter((start) => start >= from);
  const forms = starts.map((start) =>
    labelOf(
      tree,
      words.filter((part) => part.index >= start),
    ),
  );
  const title = node.word.entry.nounField ? forms.findIndex((form) => TITLE.test(form)) : -1;
  if (title >= 0) forms.splice(title, Infinity, ...formsOfTitle(forms[title]!));

  const last = forms.findIndex((form, index) => !isKindOf(form, forms[index + 1]));
  return forms.slice(0, last + 1).filter((form) => wordCountOf(form) <= MOST_WORDS);
}

/** The phrase goes on to another noun: at once, as in "a cloud based storage service", or after a bracket. */
function isCutShort(tree: Tree, { index }: Node): boolean {
  let end = index + 1;
  if (tree.wordAt(end) === '(' && tree.wordAt(end + 2) === ')') end += 3;
  else if (COMPOUNDING.has(tree.wordAt(end))) {
    do end++;
    while (/^(?:JJ|VB[DGN])$/.test(tree.nodes[end]?.tag ?? ''));
  }
  const next = tree.nodes[end];
  return next !== undefined && isNoun(next) && !next.entity;
}

function breaksLabel(part: Node, next: Node | undefined): boolean {
  const isOutsider =
    /^(?:JJR|RBR|CC|DT|W|[,:]|-.RB|``|'')/.test(part.tag) ||
    COUNTING_WORDS.has(part.word.plain) ||
    (/^(?:IN|TO)$/.test(part.tag) && /^(?:case|mark)$/.test(part.label));
  return next !== undefined && (isOutsider || next.index !== part.index + 1);
}

/** "Joint Degree Program" may be one node, and has modifiers all the same. A name among them stays whole. */
function formsOfTitle(title: string): string[] {
  const words = title.split(' ');
  const splitsName = (index: number): boolean =>
    index > 0 && lookUp(`${words[index - 1]} ${words[index]}`.toLowerCase()).nameField !== '';
  return words.flatMap((_, index) => (splitsName(index) ? [] : [words.slice(index).join(' ')]));
}

/** A "music school" is a school. A "former president" is no president, and by WordNet a "think tank" is no tank. */
export function isKindOf(form: string, broader: string | undefined): boolean {
  if (broader === undefined || cancels(form.slice(0, -broader.length))) return false;
  const [sense] = wordCountOf(form) === 2 ? sensesOf(singularOf(form)) : [];
  return !sense || sensesOf(singularOf(broader)).some((concept) => fallsUnder(sense, concept));
}

/** The nodes' text, without a capital that only marks the start of the sentence. */
export function labelOf(tree: Tree, nodes: readonly Node[]): string {
  const text = tree.textOf(nodes);
  const { index, entity } = nodes[0]!;
  const isCommon = index === 0 && !entity && tree.sentence.tokens[0]!.word.entry.lowerCaseTags !== '';
  return isCommon ? text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()) : text;
}
