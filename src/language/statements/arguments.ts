/** Turns a node into a statement's argument, or refuses where cutting it short could change its meaning. */
import { isName } from '../analysis/sentences.js';
import { singularOf } from '../lemmas.js';
import { lookUp } from '../models/lexicon.js';
import { clausePartsOf, isNoun } from '../relations/clauses.js';
import type { Tree } from '../relations/tree.js';
import type { Node } from '../syntax/nodes.js';
import { fallsUnder, sensesOf } from '../wordnet/database.js';
import { namedThingOf } from './named-things.js';
import type { Argument, NamedThing, Phrase } from './statement.js';
import { CANCELLING_WORDS, COUNTING_WORDS, EMPTY_NOUNS, lemmaOfNode, POINTING_WORDS } from './vocabulary.js';

/** Longer than this, a phrase is a description and no name. */
const MOST_WORDS = 5;

/** The node and those joined to it by "and". With "or", none of them is certain. */
export function conjunctsOf(node: Node): Node[] {
  const parts = clausePartsOf(node);
  const others = node.childrenBy('conj').filter((other) => !parts.includes(other));
  const joiners = others.flatMap((other) => other.childrenBy('cc')).map((joiner) => joiner.word.plain);
  if (joiners.some((joiner) => joiner !== 'and' && joiner !== '&')) return [];
  // After "insights into sales", a further noun may as well belong with "sales".
  const isClear = joiners.length > 0 && (isName(node.entity) || !node.child('nmod', 'acl', 'acl:relcl'));
  const isLike = (other: Node): boolean =>
    !other.child('case', 'advmod') && isName(other.entity) === isName(node.entity);
  return [node, ...(isClear ? others.filter(isLike) : [])];
}

/** The name at a node, if the name finder saw all of it: "Pro" in "iPhone 11 Pro" is only a part. */
export function nameAt({ nodes, sentence }: Tree, node: Node): NamedThing | undefined {
  if (!isName(node.entity)) return undefined;
  const [before, after] = [nodes[node.index - 1], nodes[node.index + 1]];
  const isCutAtEnd = isNamePart(after) && !/WeekDay/.test(after.word.entry.category);
  const isCutAtStart =
    isNamePart(before) && (node.entity.type !== 'person' || before.entity?.type === 'person');
  const hasComplement =
    node.entity.type !== 'person' && node.childrenBy('nmod').some((child) => prepositionOf(child) === 'of');
  return isCutAtEnd || isCutAtStart || hasComplement ? undefined : namedThingOf(sentence, node.entity);
}

export function isNamePart(node: Node | undefined): node is Node {
  return (
    node !== undefined &&
    (node.word.hasDigit || node.word.plain === '&' || (node.word.hasCapital && isNoun(node)))
  );
}

export function prepositionOf(node: Node): string {
  const words = node.childrenBy('case').flatMap((marker) => marker.subtree());
  return words.map(({ word }) => word.plain).join(' ');
}

export function determinerOf(node: Node): string {
  return node.child('det')?.word.plain.replace(/^an$/, 'a') ?? '';
}

export function argumentAt(tree: Tree, node: Node): Argument | undefined {
  const { entity } = node;
  if (entity?.type === 'date') return { kind: 'date', value: entity.value };
  if (entity?.type === 'quantity') {
    const isExact = node.children.every((child) => child.label === 'case' || child.label === 'punct');
    return isExact && entity.unit ? { kind: 'quantity', value: entity.value, unit: entity.unit } : undefined;
  }
  if (entity)
    return determinerOf(node) === 'a' && node.first < node.last ? phraseAt(tree, node) : nameAt(tree, node);
  const count = node.child('nummod');
  if (
    count?.entity?.type === 'quantity' &&
    count.children.length === 0 &&
    count.index === node.index - 1 &&
    !node.child('nmod', 'advmod', 'amod')
  ) {
    return { kind: 'quantity', value: count.entity.value, unit: node.word.plain };
  }
  const named = node
    .childrenBy('appos')
    .find((other) => isName(other.entity) && tree.wordAt(other.index - 1) !== '(');
  return named && node.tag !== 'NNS' ? nameAt(tree, named) : phraseAt(tree, node);
}

/** A noun with its modifiers and its "of". What else follows it only narrows it, and may be left off. */
export function phraseAt(tree: Tree, node: Node): Phrase | undefined {
  const forms = formsOf(tree, node);
  if (!forms || node.child('ccomp', 'nummod') || EMPTY_NOUNS.has(lemmaOfNode(node))) return undefined;
  const owner = node.child('nmod:poss');
  const [complement] = node.childrenBy('nmod');
  const isComplete = !complement || (prepositionOf(complement) !== 'of' && !isAbstract(node));
  // "The company" points back at something, and "access" or "support" alone says too little.
  const isVague =
    !forms[0]!.includes(' ') &&
    (owner !== undefined ||
      isAbstract(node) ||
      (determinerOf(node) === 'the' && node.word.entry.nounField !== 'artifact'));
  if (node.childrenBy('acl').some((clause) => clause.child('mark'))) return undefined;
  if (isComplete && !(owner && isName(owner.entity)))
    return isVague
      ? undefined
      : { kind: 'phrase', label: forms[0]!, variants: forms.slice(1).filter((form) => form.includes(' ')) };

  const whole = [
    ...(owner && isName(owner.entity) ? owner.subtree((part) => part.label !== 'det') : []),
    ...ownWords(node),
    ...(isComplete ? [] : complement.subtree()),
  ];
  const label = tree.textOf(whole);
  const isPlain = whole.every(
    (part) => !/^(?:PRP|W|[,:]|-LRB)/.test(part.tag) && !POINTING_WORDS.has(part.word.plain),
  );
  return isPlain && label.split(' ').length <= MOST_WORDS
    ? { kind: 'phrase', label, variants: [] }
    : undefined;
}

function isAbstract(node: Node): boolean {
  return /^(?:act|attribute|cognition|feeling|motive|relation|state|event|quantity|time)$/.test(
    nounFieldOf(node),
  );
}

export function nounFieldOf({ word, tag }: Node): string {
  return (tag === 'NNS' ? lookUp(singularOf(word.plain)) : word.entry).nounField;
}

function modifiersOf(node: Node): Node[] {
  const from = node.child('cop')?.index ?? -1;
  const modifiers = node
    .childrenBy('amod', 'compound')
    .filter((child) => child.index > from && child.index < node.index);
  return modifiers.filter(({ word }) => !COUNTING_WORDS.has(word.plain));
}

function ownWords(node: Node): Node[] {
  return [...modifiersOf(node).flatMap((modifier) => modifier.subtree()), node];
}

/** A noun with its modifiers, then ever broader forms of it. Nothing if it is too long or not self-contained. */
export function formsOf(tree: Tree, node: Node): string[] | undefined {
  const words = ownWords(node);
  const next = tree.nodes[node.index + 1];
  const isOpen = [...words, ...node.childrenBy('det', 'advmod')].some((part) =>
    POINTING_WORDS.has(part.word.plain),
  );
  if (!isNoun(node) || isOpen || (next && isNoun(next) && !next.entity)) return undefined;

  // "a small, family-run firm" is a "family-run firm": the modifiers count from the last break on.
  const isBreak = (part: Node, index: number): boolean =>
    /^(?:JJR|CC|W|[,:(]|-.RB)/.test(part.tag) ||
    part.word.plain === '"' ||
    (part !== node && words[index + 1]!.index !== part.index + 1);
  const from = (words.findLast(isBreak)?.index ?? -1) + 1;
  const starts = modifiersOf(node)
    .map((modifier) => modifier.subtree()[0]!.index)
    .filter((start) => start >= from);
  const byModifier = [...starts, node.index].map((start) =>
    inLowerCaseIfCommon(tree, start, tree.textOf(words.filter((part) => part.index >= start))),
  );
  const title = node.word.entry.nounField
    ? byModifier.findIndex((form) => /^(?:\p{Lu}\S* )+\p{Lu}\S*$/u.test(form))
    : -1;
  const forms = title < 0 ? byModifier : [...byModifier.slice(0, title), ...formsOfTitle(byModifier[title]!)];

  const final = forms.findIndex(isIndivisible);
  const kept = forms
    .slice(0, final < 0 ? undefined : final + 1)
    .filter((form) => form.split(' ').length <= MOST_WORDS);
  const isCancelled = words.some((part) => part.index < from && CANCELLING_WORDS.has(part.word.plain));
  return kept.length > 0 && !isCancelled ? kept : undefined;
}

/** "Joint Degree Program" may be one node, and has modifiers all the same. A name among them stays whole. */
function formsOfTitle(title: string): string[] {
  const words = title.split(' ');
  const splitsName = (index: number): boolean =>
    index > 0 && lookUp(`${words[index - 1]} ${words[index]}`.toLowerCase()).nameField !== '';
  return words.flatMap((_, index) => (splitsName(index) ? [] : [words.slice(index).join(' ')]));
}

/** A "former president" is no president, and a "think tank" no tank. A "music school" is a school. */
function isIndivisible(form: string): boolean {
  const words = singularOf(form.toLowerCase()).split(' ');
  if (CANCELLING_WORDS.has(words[0]!.split('-', 1)[0]!)) return true;
  const [sense] = words.length === 2 ? sensesOf(words.join(' ')) : [];
  return sense !== undefined && !sensesOf(words[1]!).some((broader) => fallsUnder(sense, broader));
}

/** Takes off the capital that only marks the start of the sentence. */
export function inLowerCaseIfCommon({ nodes }: Tree, start: number, text: string): string {
  const isCommon = start === 0 && !nodes[0]!.entity && nodes[0]!.word.entry.lowerCaseTags !== '';
  return isCommon ? text.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()) : text;
}
