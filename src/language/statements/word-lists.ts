/** Small word lists and tests on single nodes, which the rules for statements share. */

import { lemmaOf, singularOf } from '../lemmas.js';
import { lookUp } from '../models/lexicon.js';
import type { Node } from '../syntax/nodes.js';

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Nouns that mean little without their complement, or that name no thing: "a lot", "the way", "last week". */
const EMPTY_NOUNS =
  wordSet(`lot number kind sort type form variety range series set couple pair bit part piece
  amount deal thing something anything everything nothing someone everyone one other way time place point case
  fact matter example instance result reason cause effect end side rest half majority total percent level use
  need look sense step role day week month year decade hour minute second moment morning afternoon evening
  night weekend today yesterday season question answer issue problem idea choice option chance opportunity
  ability attempt effort plan decision approach difference exception favorite favourite must key sign reminder
  testament addition top bottom front back middle home start beginning order term advantage attention care
  likes host wealth plenty array multitude mix blend combination selection list north south east west name
  value fit pick default contrast person`);

/** These point at something said elsewhere, or cancel the noun: a phrase with one is no name. */
export const POINTING_WORDS =
  wordSet(`this that these those such same other similar different following previous
  next last latter above below no any every each either neither few little fewer only own both all certain
  alleged accused suspected purported presumed possible potential supposed so-called would-be likely unlikely fake false future`);

/** These hold only towards someone or something, so they make no class. */
export const RELATIONAL_NOUNS = wordSet(
  'member fan friend rival son daughter brother sister father mother wife husband native client partner',
);

/** These only relate a thing to another, or fit anything. As a class they need a noun before them: "Unix variant". */
export const VAGUE_NOUNS =
  wordSet(`subclass superclass subtype subset superset alternative alias synonym abbreviation acronym shorthand variant
  variation version equivalent replacement substitute successor predecessor precursor derivative counterpart complement
  entity item element feature aspect factor candidate possibility requirement prerequisite`);

export function isVagueClass(label: string): boolean {
  const words = label.split(' ');
  const isAdjective = (word: string): boolean =>
    /^\p{Ll}/u.test(word) && /^(?:JJ|VB[DN])/.test(lookUp(word).lowerCaseTags);
  return VAGUE_NOUNS.has(words.at(-1)!) && words.slice(0, -1).every(isAdjective);
}

/** These say how many, and are left off a phrase. */
export const COUNTING_WORDS = wordSet('many several various numerous multiple countless additional');

const CANCELLING_WORDS = wordSet(
  'former ex then late retired vice deputy assistant associate acting aspiring virtual artificial non',
);

/** Whether a noun no longer holds after these modifiers: a former president is no president. */
export function cancels(modifiers: string): boolean {
  return modifiers
    .toLowerCase()
    .split(/[ -]/)
    .some((word) => CANCELLING_WORDS.has(word));
}

/** "Vice President" is the role "vice president", and "CEO" stays as it is. */
export function uncapitalized(role: string): string {
  return role.replace(/\p{Lu}\p{Ll}+/gu, (word) =>
    lookUp(word.toLowerCase()).lowerCaseTags ? word.toLowerCase() : word,
  );
}

export function lemmaOfNode(node: Node): string {
  return lemmaOf(node.word.plain, node.tag);
}

export function isEmptyNoun(node: Node): boolean {
  if (/WeekDay|Month|Timezone/.test(node.word.entry.category)) return true;
  return node.word.plain !== 'people' && EMPTY_NOUNS.has(lemmaOfNode(node));
}

/** WordNet's broad field for the noun, such as `person` or `artifact`. */
export function nounFieldOf({ word, tag }: Node): string {
  return (tag === 'NNS' ? lookUp(singularOf(word.plain)) : word.entry).nounField;
}

export function isAbstract(node: Node): boolean {
  return /^(?:act|attribute|cognition|feeling|motive|relation|state|event|quantity|time)$/.test(
    nounFieldOf(node),
  );
}

export function prepositionOf(node: Node): string {
  const words = node.childrenBy('case').flatMap((marker) => marker.subtree());
  return words.map(({ word }) => word.plain).join(' ');
}

/** "a" stands for "an" and "another" too. */
export function determinerOf(node: Node): string {
  return node.child('det')?.word.plain.replace(/^an(?:other)?$/, 'a') ?? '';
}

/** Where a node's phrase begins, punctuation aside. */
export function startOf(node: Node): number {
  const [first] = node.children.filter((child) => child.label !== 'punct');
  return first && first.index < node.index ? startOf(first) : node.index;
}
